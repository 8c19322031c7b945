#include "kernels/router/host_hooks.h"

#include "kernels/router/step.h"

#include <math.h>

#define CALL_IF_USED(name, hook, ...) \
    if (modules & MODULE_BIT(name)) { \
        hook(__VA_ARGS__);            \
    }

void configure_modules(Network *network, ModuleSet modules) {
    EACH_on_configure(CALL_IF_USED, network);
}

void lay_out_modules(Network *network, Room *room) {
    const ModuleSet modules = network->design.modules;
    EACH_on_lay_out(CALL_IF_USED, network, room);
}

void measure_modules(const Latencies *latencies, ModuleColumns *columns) {
    const ModuleSet modules = latencies->run->network->design.modules;
    for (size_t index = 0; index < sizeof *columns / sizeof(double); index++) {
        ((double *)columns)[index] = NAN;
    }
    EACH_on_measure(CALL_IF_USED, latencies, columns);
}
