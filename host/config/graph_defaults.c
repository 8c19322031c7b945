// The defaults that a network's file gives to other keys.
#include "host/config/buffers.h"
#include "host/config/graph_values.h"
#include "host/config/units.h"

#include <math.h>

// As the value of a key: zero, cycles or a time.
static int64_t latency_of(const LinkGrade *grade) {
    return grade->picoseconds != 0 ? WITH_UNIT + grade->picoseconds : grade->cycles;
}

static int64_t fastest_of(const Fabric *fabric) {
    int64_t fastest = fabric->node_gbps;
    for (uint32_t each = LOCAL_LINKS; each < fabric->class_count; each++) {
        fastest = fabric->grades[each].gbps > fastest ? fabric->grades[each].gbps : fastest;
    }
    return fastest;
}

// Links without a rate have link_gbps, which then keeps its own default.
static bool gives_every_rate(const Fabric *fabric) {
    bool gives_all = fabric->terminals == 0 || fabric->mixes || fabric->node_gbps != 0;
    for (uint32_t each = LOCAL_LINKS; each < fabric->class_count; each++) {
        gives_all &= fabric->grades[each].gbps != 0;
    }
    return gives_all;
}

bool graph_has_units(const Point *point) {
    const Fabric *fabric = listed_fabric(point);
    bool has_times = false;
    for (uint32_t each = LOCAL_LINKS; each < fabric->class_count; each++) {
        has_times |= fabric->grades[each].picoseconds != 0;
    }
    return has_times || fabric->mixes || fastest_of(fabric) != 0;
}

// By the file's rates alone, so that a sweep of a rate changes neither the packets nor the load.
typedef struct {
    int64_t cycle_gbps, line_gbps;
} FileScale;

static FileScale scale_of(const Fabric *fabric) {
    int64_t gbps[MAX_LINK_CLASSES] = {0};
    RateSpan span = {1, 1};
    for (uint32_t each = LOCAL_LINKS; each < fabric->class_count; each++) {
        const int64_t listed = fabric->grades[each].gbps;
        gbps[each] = listed != 0 ? listed : KEYS[KEY(link_gbps)].default_value;
        span = span_with(span, gbps[each]);
    }
    const Adapter adapter = adapter_at_rates(fabric, gbps);
    return (FileScale){span_with(span, adapter.all_gbps).fastest, adapter.network_gbps};
}

// The longest that keeps a cycle within 1.28 ns, which the usual phit takes at 400 Gb/s.
static int64_t usual_phit_bytes(FileScale scale) {
    int64_t bytes = KEYS[KEY(phit_bytes)].default_value;
    for (int64_t gbps = 800 * DECIMAL_ONE;
         gbps <= scale.cycle_gbps && bytes < KEYS[KEY(phit_bytes)].maximum; gbps *= 2) {
        bytes *= 2;
    }
    return bytes;
}

// The usual share of what a node can send into the network, rounded down to two digits.
static int64_t usual_load(const Point *point, size_t key, FileScale scale) {
    const int64_t load =
        (int64_t)((__int128_t)own_default(key, point) * scale.line_gbps / scale.cycle_gbps);
    int64_t step = 1;
    while (load / step >= 100) {
        step *= 10;
    }
    return load / step * step;
}

// It covers each link's round trip at that link's own rate. `auto` takes every link for the
// fastest, and each adapter has as much memory as the widest switch.
static int64_t usual_buffer(const Point *point, size_t key) {
    const uint32_t first = key == KEY(local_buffer) ? LOCAL_LINKS : GLOBAL_LINKS;
    const uint32_t end =
        max_u32(first + 1, first == GLOBAL_LINKS ? listed_fabric(point)->class_count : 0);
    const double flit = (double)flit_phits_of(point);
    double phits = (double)KEYS[key].default_value;
    for (uint32_t each = first; each < end; each++) {
        const int64_t gbps = each == LOCAL_LINKS    ? point->local_gbps
                             : each == GLOBAL_LINKS ? point->global_gbps
                                                    : listed_gbps(point, each);
        const double in_flight = (double)credit_cycles(point, listed_latency(point, each)) *
                                 (double)gbps / (double)cycle_gbps(point);
        phits = fmax(phits, (ceil(in_flight / flit) + 2) * flit);
    }
    return (int64_t)fmin(phits, MAX_BUFFER_PHITS);
}

static bool is_load(size_t key) {
    return key == key_in_job(KEY(load), job_of_key(key));
}

static bool is_link_buffer(size_t key) {
    return key == KEY(local_buffer) || key == KEY(global_buffer);
}

// Those of a graph whose nodes are on adapters; or zero. The keys of the scale come late, so a
// point that is being resolved may not have them yet.
static int64_t adapters_value(const Point *point, size_t key) {
    if (is_link_buffer(key)) {
        const bool has_scale = point->phit_bytes != 0 && cycle_gbps(point) != 0;
        return has_scale && !preset_value(point, key, &(int64_t){0}) ? usual_buffer(point, key) : 0;
    }
    const Fabric *fabric = listed_fabric(point);
    return key == KEY(node_gbps)           ? listed_adapter(point).all_gbps
           : key == KEY(phit_bytes)        ? usual_phit_bytes(scale_of(fabric))
           : is_load(key) && !point->burst ? usual_load(point, key, scale_of(fabric))
                                           : 0;
}

bool graph_may_set(size_t key) {
    return key == KEY(local_latency) || key == KEY(global_latency) || is_link_buffer(key) ||
           is_load(key) || (key >= KEY(phit_bytes) && key <= KEY(global_gbps));
}

bool graph_value(const Point *point, size_t key, int64_t *value) {
    if (!graph_may_set(key)) {
        return false;
    }
    const Fabric *fabric = listed_fabric(point);
    const LinkGrade *local = &fabric->grades[LOCAL_LINKS], *global = &fabric->grades[GLOBAL_LINKS];
    *value = key == KEY(local_latency)    ? latency_of(local)
             : key == KEY(global_latency) ? latency_of(global)
             : key == KEY(local_gbps)     ? local->gbps
             : key == KEY(global_gbps)    ? global->gbps
             : key == KEY(link_gbps)      ? (gives_every_rate(fabric) ? fastest_of(fabric) : 0)
             : fabric->mixes              ? adapters_value(point, key)
             : key == KEY(node_gbps)      ? fabric->node_gbps
                                          : 0;
    if (*value == 0 && key == KEY(global_latency)) {
        *value = point->local_latency;
    }
    return *value != 0;
}
