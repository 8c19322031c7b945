#include "host/config/modules.h"

#include "host/config/graph_values.h"
#include "host/config/packages.h"
#include "host/config/units.h"
#include "host/config/user_modules.h"
#include "kernels/router/host_hooks.h"
#include "kernels/router/step.h"

#define CHOICE_WORD(name, word) word,
#define CHOICE_MEANING(name, word) name##_MEANING,
#define CHOICE_MODULE(name, word) MODULE_BIT(name),
#define DEFINE_CHOICES(section)                                                     \
    const Choices section##_CHOICES = {                                             \
        section##_COUNT, (const char *const[]){section##_CHOICE_ROWS(CHOICE_WORD)}, \
        (const char *const[]){section##_CHOICE_ROWS(CHOICE_MEANING)}};
DEFINE_CHOICES(TOPOLOGY)
DEFINE_CHOICES(ROUTING)
DEFINE_CHOICES(CONGESTION)

static const ModuleSet TOPOLOGY_MODULE_OF[] = {TOPOLOGY_CHOICE_ROWS(CHOICE_MODULE)};
static const ModuleSet CONGESTION_MODULE_OF[] = {
    CONGESTION_CHOICE_ROWS(CHOICE_MODULE)[CONGESTION_BY_USER] = 0};

#define ROUTING_NEED(name, word) {name##_VCS, name##_TRAITS},
const RoutingNeeds ROUTING_NEEDS[] = {ROUTING_CHOICE_ROWS(ROUTING_NEED)[ROUTING_BY_USER] = {0}};

typedef struct {
    void (*outline)(Design *design);
    GraphRows rows;
    const char *example;
} TopologyCalls;

#define TOPOLOGY_CALLS(name, word) \
    {name##_on_outline, {.kind = name##_on_kind, .peer = name##_on_peer}, name##_EXAMPLE},
static const TopologyCalls TOPOLOGIES[] = {TOPOLOGY_CHOICE_ROWS(TOPOLOGY_CALLS)};

#define SHAPE_FITS(name, word) \
    _Static_assert(sizeof(name##_Settings) <= SHAPE_BYTES, #name "'s settings must fit a Design");
TOPOLOGY_CHOICE_ROWS(SHAPE_FITS)

// NOLINTNEXTLINE(bugprone-macro-parentheses): it continues a sum.
#define PLUS_SETTINGS(name, type, ...) +(sizeof(type) + 15) / 16 * 16
_Static_assert(0 EACH_Settings(PLUS_SETTINGS, ) <= MODULE_SETTINGS_BYTES,
               "raise MODULE_SETTINGS_BYTES");

#define SETTINGS_SIZE(name, type, ...) [MODULE_##name] = sizeof(type),
static const uint16_t SETTINGS_SIZES[MODULE_COUNT] = {EACH_Settings(SETTINGS_SIZE, )};

static uint32_t packet_bit_count(const Point *point, uint32_t module) {
#define COUNT_IF_ASKED(name, bits, ...) \
    if (module == MODULE_##name) {      \
        return bits;                    \
    }
    EACH_PACKET_BITS(COUNT_IF_ASKED, ) return 0;
}

// A key's range fits the field that its module reads it into.
static void read_keys(const Point *point, uint32_t module, uint8_t *settings) {
#define READ_KEY(key, field) own->field = (__typeof__(own->field))point->key;
#define READ_WITH(convert, key, field) own->field = convert(point->key);
#define READ_CASE(name, reads, ...)                         \
    case MODULE_##name: {                                   \
        name##_Settings *own = (name##_Settings *)settings; \
        reads(READ_KEY) break;                              \
    }
    switch (module) {
        EACH_READS(READ_CASE, )
    default:
        break;
    }
}

bool tuner_limits_injection(const Point *point) {
    const char *failure = NULL;
    const AnaxPackage *package = point->tuner != 0 ? package_named(point->tuner, &failure) : NULL;
    return package &&
           (package->parameters & (1 << ANAX_INJECTION_LIMIT | 1 << ANAX_THROTTLE_LIMIT));
}

static uint32_t lowest_module(ModuleSet modules) {
    return (uint64_t)modules != 0 ? nth_bit64((uint64_t)modules, 0)
                                  : 64 + nth_bit64((uint64_t)(modules >> 64), 0);
}

ModuleSet topology_module(const Point *point) {
    return TOPOLOGY_MODULE_OF[point->topology];
}

Adapter adapter_of(const Point *point) {
#define ADAPTER_IF_CHOSEN(name, adapter, ...)         \
    if (topology_module(point) == MODULE_BIT(name)) { \
        return adapter;                               \
    }
    EACH_ADAPTER(ADAPTER_IF_CHOSEN, ) return (Adapter){0};
}

bool topology_has_defaults(int64_t topology) {
    return TOPOLOGY_MODULE_OF[topology] & (0 EACH_DEFAULTS(BIT_OF, ));
}

bool topology_value(const Point *point, size_t key, int64_t *value) {
#define OWN_DEFAULT(name, expression) \
    if (key == KEY(name)) {           \
        *value = (expression);        \
        return true;                  \
    }
#define DEFAULTS_IF_CHOSEN(name, defaults, ...)       \
    if (topology_module(point) == MODULE_BIT(name)) { \
        defaults(OWN_DEFAULT)                         \
    }
    EACH_DEFAULTS(DEFAULTS_IF_CHOSEN, ) return false;
}

void outline_topology(const Point *point, Design *design) {
    design->graph =
        (Graph){.class_count = USUAL_LINK_CLASSES, .classes[GLOBAL_LINKS].joins_groups = true};
    read_keys(point, lowest_module(TOPOLOGY_MODULE_OF[point->topology]), design->shape);
    TOPOLOGIES[point->topology].outline(design);
}

GraphRows topology_rows(const Point *point) {
    return TOPOLOGIES[point->topology].rows;
}

const Cabling *topology_cabling(const Point *point UNUSED, const Design *design UNUSED) {
#define ASK_FOR_CABLING(name, hook, ...)              \
    if (topology_module(point) == MODULE_BIT(name)) { \
        return hook(design);                          \
    }
    EACH_on_cabling(ASK_FOR_CABLING, ) return NULL;
}

bool has_cabling(const Point *point) {
    return topology_module(point) & (0 EACH_on_cabling(BIT_OF, ));
}

const char *topology_example(int64_t topology) {
    return TOPOLOGIES[topology].example;
}

// Those that a part's WANTED may read.
static uint32_t chosen_features(const Point *point) {
    bool has_hotspot = first_job_that(point, is_hotspot_traffic) < MAX_JOBS;
    for (unsigned phase = 1; phase < phase_count(point); phase++) {
        has_hotspot |= is_hotspot_traffic((uint32_t)phase_keys(point, phase)->traffic);
    }
    return (routing_module(point) != 0 ? ROUTING_NEEDS[point->routing].traits : 0) |
           (has_hotspot ? HAS_TRAFFIC_CLASSES : 0U) |
           (first_job_that(point, sends_messages) < MAX_JOBS ? HAS_MESSAGES : 0U);
}

// For a part whose WANTED depends on the network's size.
static uint64_t terminals_of(const Point *point) {
    Design design;
    outline_topology(point, &design);
    return (uint64_t)design.graph.leaf_terminals * design.graph.group_leaves *
           design.graph.leaf_groups;
}

ModuleSet modules_of(const Point *point) {
    const uint32_t features = chosen_features(point);
    // The first control is the absence of one.
    ModuleSet modules = TOPOLOGY_MODULE_OF[point->topology] | routing_module(point) |
                        (point->congestion != 0 ? CONGESTION_MODULE_OF[point->congestion] : 0);
#define ADD_IF_WANTED(name, wanted, ...) modules |= (wanted) ? MODULE_BIT(name) : 0;
    EACH_WANTED(ADD_IF_WANTED, )
    return modules;
}

uint32_t packet_bits_of(const Point *point, ModuleSet modules) {
    uint32_t bits = 0;
    for (uint32_t module = 0; module < MODULE_COUNT; module++) {
        bits += modules >> module & 1 ? packet_bit_count(point, module) : 0U;
    }
    return bits;
}

void add_modules(const Point *point, Network *network) {
    Design *design = &network->design;
    design->features |= chosen_features(point);
    design->modules = modules_of(point);
    uint32_t bits = 0;
    for (ModuleSet rest = design->modules & ~TOPOLOGY_MODULE_OF[point->topology]; rest != 0;
         rest &= rest - 1) {
        const uint32_t module = lowest_module(rest);
        design->settings_at[module] = (uint16_t)design->settings_bytes;
        design->bits_at[module] = (uint8_t)bits;
        read_keys(point, module, network->settings + design->settings_bytes);
        design->settings_bytes += (uint32_t)round_up(SETTINGS_SIZES[module], 16);
        bits += packet_bit_count(point, module);
    }
    configure_modules(network, design->modules);
}
