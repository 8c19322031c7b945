// The modules' RULE rows.
#include "host/config/violation.h"
#include "kernels/router/step.h"

#include <inttypes.h>

bool modules_hold(const Point *point, ModuleSet modules, Violation *violation) {
#define CHECK_RULE(holds, ...)                 \
    if (!(holds)) {                            \
        return broken(violation, __VA_ARGS__); \
    }
#define CHECK_MODULE(name, rules, ...) \
    if (modules & MODULE_BIT(name)) {  \
        rules(CHECK_RULE)              \
    }
    EACH_RULES(CHECK_MODULE, )
    return true;
}

size_t size_key_in(const Point *point, size_t key) {
#define SIZE_KEY_ROW(name, word) {name##_SIZE_KEYS},
    static const size_t SIZE_KEYS[][KEY(g) - KEY(h) + 1] = {TOPOLOGY_CHOICE_ROWS(SIZE_KEY_ROW)};
    return key >= KEY(h) && key <= KEY(g) ? SIZE_KEYS[point->topology][key - KEY(h)] : key;
}

// A search's row is one of many trials, and none keeps its records.
bool search_holds(const Point *point, ModuleSet modules, Violation *violation) {
#define RECORDS_ROW(name, declaration, ...) {declaration, .module = MODULE_BIT(name)},
    static const struct {
        const char *tag, *file, *columns;
        size_t key;
        bool needs_folder;
        ModuleSet module;
    } TABLES[] = {EACH_RECORDS(RECORDS_ROW, )};
#undef RECORDS_ROW
    for (size_t each = 0; point->load == VALUE_OF_WORD && each < sizeof TABLES / sizeof *TABLES;
         each++) {
        if ((modules & TABLES[each].module) && point_value(point, TABLES[each].key) != 0) {
            return broken(violation, BLAME(KEY(load), TABLES[each].key),
                          "a search writes no %s; run the load that it finds", TABLES[each].file);
        }
    }
    return true;
}

bool topology_holds(const Point *point) {
    return modules_hold(point, topology_module(point), &(Violation){0});
}
