// A package with the fault that FAULT chooses, or with none.
#include <anax/package.h>

#ifndef FAULT
#define FAULT 0
#endif

enum {
    NO_FAULT,
    WRONG_VERSION,
    UNKNOWN_METRIC,
    OUT_OF_RANGE,
    UNDECLARED
};

static size_t analyse(const AnaxDomain *domain, AnaxOrder orders[ANAX_MOST_ORDERS]) {
    orders[0] = (AnaxOrder){FAULT == UNDECLARED ? ANAX_UGAL_THRESHOLD : ANAX_MISROUTE_FLOOR,
                            FAULT == OUT_OF_RANGE ? 7 : domain->setting};
    return domain->level == ANAX_LEVEL_GROUP && domain->index == 1;
}

const AnaxPackage anax_package = {
    .version = ANAX_PACKAGE_VERSION + (FAULT == WRONG_VERSION),
    .metric_count = 1,
    .metrics = {FAULT == UNKNOWN_METRIC ? ANAX_METRICS : ANAX_METRIC_LATENCY},
    .parameters = 1 << ANAX_MISROUTE_FLOOR,
    .analyse = analyse,
};
