// The modules' WARN rows. They may read `point`, and `is_used`: whether the point has the module.
#include "host/config/dimensions.h"
#include "host/config/warnings.h"
#include "kernels/router/step.h"

#include <inttypes.h>

void warn_for_modules(Warnings *warnings) {
    const Point *point = warnings->point;
    const uint64_t modules = modules_of(point);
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
