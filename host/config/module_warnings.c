// The modules' WARN and IDLE rows, which may read `point`. An IDLE row counts only where the point
// has its module; a WARN row counts wherever its key applies, and may ask that of `is_used`.
#include "host/config/buffers.h"
#include "host/config/dimensions.h"
#include "host/config/idle_keys.h"
#include "host/config/warnings.h"
#include "kernels/router/step.h"

#include <inttypes.h>

void add_idle_keys_of_modules(IdleKeys *idle, const Point *point) {
    const ModuleSet modules = modules_of(point);
#define NOTE_IDLE(...) note_idle(idle, __VA_ARGS__);
#define NOTE_FOR_MODULE(name, rows, ...) \
    if (modules & MODULE_BIT(name)) {    \
        rows(NOTE_IDLE)                  \
    }
    EACH_IDLE_KEYS(NOTE_FOR_MODULE, )
}

void warn_for_modules(Warnings *warnings) {
    const Point *point = warnings->point;
    const ModuleSet modules = modules_of(point);
#define WARN_IF(is_due, ...)            \
    if (is_due) {                       \
        warn_of(warnings, __VA_ARGS__); \
    }
#define WARN_FOR_MODULE(name, rows, ...)                               \
    {                                                                  \
        const bool is_used UNUSED = (modules & MODULE_BIT(name)) != 0; \
        rows(WARN_IF)                                                  \
    }
    EACH_WARNINGS(WARN_FOR_MODULE, )
}
