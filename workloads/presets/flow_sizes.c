// Our own short fits to published distributions. docs/workloads.md credits the sources, and says
// how close the fits are.
#include "workloads/presets/presets.h"

#define ROW(bytes, per_mille) \
    { (bytes), CERTAINTY *(per_mille) / 1000 }

static const Quantile HADOOP[] = {
    ROW(50, 0),         ROW(200, 14),     ROW(300, 52),      ROW(350, 170),     ROW(500, 283),
    ROW(600, 459),      ROW(800, 576),    ROW(1100, 613),    ROW(1800, 669),    ROW(7800, 707),
    ROW(32000, 721),    ROW(48000, 786),  ROW(82000, 872),   ROW(150000, 914),  ROW(250000, 946),
    ROW(450000, 962),   ROW(920000, 972), ROW(2200000, 987), ROW(4700000, 993), ROW(8600000, 999),
    ROW(10000000, 1000)};

static const Quantile WEB[] = {
    ROW(50, 0),       ROW(120, 100),    ROW(280, 197),     ROW(1200, 322),   ROW(2000, 409),
    ROW(3000, 480),   ROW(5000, 563),   ROW(6800, 607),    ROW(12000, 669),  ROW(20000, 715),
    ROW(45000, 775),  ROW(170000, 841), ROW(370000, 961),  ROW(400000, 974), ROW(460000, 984),
    ROW(570000, 991), ROW(800000, 997), ROW(1000000, 1000)};

static const Quantile CACHE[] = {
    ROW(50, 0),        ROW(100, 29),      ROW(250, 51),      ROW(350, 180),     ROW(500, 277),
    ROW(710, 353),     ROW(1800, 432),    ROW(5000, 467),    ROW(21000, 491),   ROW(280000, 639),
    ROW(340000, 662),  ROW(590000, 714),  ROW(1500000, 722), ROW(1800000, 782), ROW(2800000, 965),
    ROW(3000000, 986), ROW(3800000, 1000)};

static const Quantile WEB_SEARCH[] = {ROW(1, 0),          ROW(10000, 150),    ROW(20000, 200),
                                      ROW(50000, 400),    ROW(80000, 530),    ROW(200000, 600),
                                      ROW(1000000, 700),  ROW(2000000, 800),  ROW(5000000, 900),
                                      ROW(10000000, 970), ROW(30000000, 1000)};

static const Quantile DATA_MINING[] = {ROW(1, 0),           ROW(180, 100),        ROW(220, 201),
                                       ROW(900, 400),       ROW(1100, 500),       ROW(3200, 701),
                                       ROW(10000, 800),     ROW(400000, 900),     ROW(3200000, 950),
                                       ROW(100000000, 980), ROW(1000000000, 1000)};

#define SIZES(rows) \
    { (rows), sizeof(rows) / sizeof *(rows), INTERPOLATION_LINEAR, 0, 0, NULL }

const char *const SIZES_PRESET_NAMES[SIZES_PRESETS] = {"hadoop",   "web",       "cache",
                                                       "frontend", "websearch", "datamining"};
const FlowSizes PRESET_SIZES[SIZES_PRESETS] = {
    SIZES(HADOOP), SIZES(WEB), SIZES(CACHE), SIZES(CACHE), SIZES(WEB_SEARCH), SIZES(DATA_MINING)};

const uint32_t LOCALITY_SHARES[LOCALITIES][LEVELS] = {
    [LOCALITY_HADOOP] = {133, 809, 33, 25},
    [LOCALITY_WEB] = {27, 813, 73, 87},
    [LOCALITY_CACHE] = {2, 130, 407, 461},
    [LOCALITY_FACEBOOK] = {129, 575, 119, 177},
};
