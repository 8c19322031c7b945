#include "host/config/sweep.h"

#include "host/config/grid.h"

#include <stdlib.h>

const Series *sweep_point(const AnaxSweep *sweep, size_t index, Point *point) {
    size_t low = 0;
    for (size_t high = sweep->series_count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(sweep->series[middle].first_point <= index ? &low : &high) = middle;
    }
    grid_point(&sweep->series[low].scope, sweep->codes[index], point);
    return &sweep->series[low];
}

size_t anax_sweep_point_count(const AnaxSweep *sweep) {
    if (!sweep) {
        return 0;
    }
    return sweep->point_count;
}

void anax_sweep_free(AnaxSweep *sweep) {
    if (!sweep) {
        return;
    }
    for (size_t i = 0; i < sweep->series_count; i++) {
        free(sweep->series[i].name);
        scope_clear(&sweep->series[i].scope);
    }
    free(sweep->series);
    free(sweep->codes);
    lease_end(sweep->lease);
    free(sweep);
}
