#include "host/tables/sheets/statistics.h"

#include "host/engine/outcome.h"

#include <math.h>
#include <string.h>

// A table and a series need nothing from libm, whose last digits differ between machines.
double student_t95(size_t degrees_of_freedom) {
    static const double FIRST[] = {
        12.706204736, 4.3026527297, 3.1824463053, 2.7764451052, 2.5705818356, 2.4469118511,
        2.3646242516, 2.3060041352, 2.2621571628, 2.228138852,  2.2009851601, 2.1788128297,
        2.1603686565, 2.1447866879, 2.1314495456, 2.1199052992, 2.1098155778, 2.1009220402,
        2.0930240544, 2.0859634473, 2.0796138447, 2.0738730679, 2.0686576104, 2.0638985616,
        2.0595385528, 2.0555294386, 2.0518305165, 2.0484071418, 2.0452296421, 2.0422724563};
    if (degrees_of_freedom <= sizeof FIRST / sizeof *FIRST) {
        return degrees_of_freedom ? FIRST[degrees_of_freedom - 1] : NAN;
    }
    // Fisher's expansion around the normal percentile.
    const double z = 1.959963984540054, q = z * z, n = (double)degrees_of_freedom;
    double first = (q + 1) / 4;
    double second = ((5 * q + 16) * q + 3) / 96;
    double third = (((3 * q + 19) * q + 17) * q - 15) / 384;
    double fourth = ((((79 * q + 776) * q + 1482) * q - 1920) * q - 945) / 92160;
    return z * (1 + (first + (second + (third + fourth / n) / n) / n) / n);
}

Estimate estimate_of(const Sheet *sheet, const Column *column, Rows rows) {
    size_t count = 0;
    double mean = 0, squares = 0;
    for (size_t i = 0; i < rows.count; i++) {
        double value = cell_number(column, rows.at[i]);
        if (!isnan(value) && !sheet_row_failed(sheet, rows.at[i])) { // Welford's method.
            double step = value - mean;
            mean += step / (double)++count;
            squares += step * (value - mean);
        }
    }
    double n = (double)count;
    return (Estimate){count, count ? mean : NAN,
                      count > 1 ? student_t95(count - 1) * sqrt(squares / (n - 1) / n) : NAN};
}

Verdict verdict_of(const Sheet *sheet, Rows rows) {
    const Column *steady = sheet_column(sheet, "steady");
    const Column *warnings = sheet_column(sheet, "warnings");
    Verdict verdict = {.status = "", .steady = "", .warnings = ""};
    for (size_t i = 0; i < rows.count; i++) {
        bool failed = sheet_row_failed(sheet, rows.at[i]);
        if (!verdict.failed &&
            (failed || strcmp(verdict.status, POINT_STATUS_NAMES[POINT_SATURATED]) != 0)) {
            verdict.status = cell_text(sheet->status, rows.at[i]);
        }
        if (!failed && *cell_text(steady, rows.at[i]) && strcmp(verdict.steady, "no") != 0) {
            verdict.steady = cell_text(steady, rows.at[i]);
        }
        if (strlen(cell_text(warnings, rows.at[i])) > strlen(verdict.warnings)) {
            verdict.warnings = cell_text(warnings, rows.at[i]);
        }
        verdict.failed += failed;
    }
    return verdict;
}

const char *figure_text(double figure, int places, char buffer[NUMBER_BYTES]) {
    int room = 18; // The digits of an int64_t.
    for (double size = fabs(figure); size >= 1 && room >= 0; room--) {
        size /= 10;
    }
    return room < 0 ? "" : number_format_figure(figure, places < room ? places : room, buffer);
}
