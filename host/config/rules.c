#include "host/config/rules.h"

#include "host/config/buffers.h"
#include "host/config/routings.h"
#include "host/config/units.h"

#include <inttypes.h>

static bool flow_control_holds(const Point *point, Violation *violation) {
    const unsigned traits = ROUTING_NEEDS[point->routing].traits;
    if (point->flow_control != FLOW_CONTROL_WORMHOLE) {
        return true;
    }
    if (traits & NEEDS_CUT_THROUGH) {
        return broken(
            violation, BLAME(KEY(flow_control), KEY(routing)),
            "this routing can deadlock under wormhole: %s. Use flow_control=vct, or rlm or par62",
            traits & USES_ESCAPE
                ? "its escape needs each packet to lie whole in one buffer, as cut-through ensures"
                : "its detours form cycles, which are safe only if a packet fits whole in the next buffer, as cut-through ensures");
    }
    return point->packet_phits % point->flit_phits == 0 ||
           broken(violation, BLAME(KEY(packet_phits), KEY(flit_phits)),
                  "a packet must be a whole number of flits");
}

static bool buffer_holds(const Point *point, size_t key, Violation *violation) {
    const bool is_link = key != KEY(injection_buffer);
    const bool has_flits = point->flow_control == FLOW_CONTROL_WORMHOLE;
    const size_t flit_key = has_flits ? KEY(flit_phits) : KEY(packet_phits);
    const size_t least_key = is_link ? flit_key : KEY(packet_phits);
    const int64_t phits = point_value(point, key);
    if (phits < point_value(point, least_key)) {
        return broken(violation, BLAME(key, least_key),
                      "the buffer is smaller than a %s; it needs at least %" PRId64 " phits",
                      least_key == KEY(flit_phits) ? "flit" : "packet",
                      point_value(point, least_key));
    }
    const int64_t flits = phits / point_value(point, flit_key);
    return flits <= MAX_VC_PACKETS ||
           broken(violation, BLAME(key, flit_key),
                  "the buffer holds %" PRId64 " %s, and at most %d are allowed", flits,
                  has_flits ? "flits" : "packets", MAX_VC_PACKETS);
}

static bool link_speeds_hold(const Point *point, Violation *violation) {
    const int64_t flit = flit_phits_of(point);
    if (point->output_buffer != 0 && point->output_buffer < flit) {
        return broken(violation, BLAME(KEY(output_buffer)),
                      "an output queue holds at least a flit, %" PRId64 " phits; 0 is for none",
                      flit);
    }
    for (size_t key = KEY(node_gbps); key <= KEY(global_gbps); key++) {
        const double ratio = (double)cycle_gbps(point) / (double)point_value(point, key);
        if (ratio > MAX_RATE_RATIO) {
            return broken(violation, BLAME(key, KEY(link_gbps)),
                          "the fastest link may be at most %d times as fast as another",
                          MAX_RATE_RATIO);
        }
        const double cycles = ratio * (double)(point->output_buffer ? point->output_buffer : flit);
        if (cycles > MAX_OUTPUT_CYCLES) {
            return broken(
                violation, BLAME(key, KEY(output_buffer), KEY(packet_phits)),
                "this link would take %.0f cycles to empty its output, and at most %d are allowed; raise phit_bytes, so that fewer phits carry the same",
                cycles, MAX_OUTPUT_CYCLES);
        }
    }
    const int64_t packet_bytes = point->packet_phits * point->phit_bytes;
    return point->header_bytes < packet_bytes ||
           broken(violation, BLAME(KEY(header_bytes), KEY(packet_phits), KEY(phit_bytes)),
                  "the header is part of a packet, which has only %" PRId64 " bytes", packet_bytes);
}

// A file's latencies are checked here, since only a whole point can convert them.
static bool listed_links_hold(const Point *point, Violation *violation) {
    int64_t longest =
        point->local_latency > point->global_latency ? point->local_latency : point->global_latency;
    for (uint32_t each = USUAL_LINK_CLASSES; each < MAX_LINK_CLASSES; each++) {
        LinkClass links = {0};
        set_listed_links(point, each, &links);
        longest = links.latency > longest ? links.latency : longest;
    }
    if (longest > MAX_LINK_LATENCY) {
        return broken(violation, BLAME(KEY(graph), KEY(phit_bytes)),
                      "a link takes %" PRId64
                      " cycles, and at most %d are allowed; raise phit_bytes, for longer cycles",
                      longest, MAX_LINK_LATENCY);
    }
    const double ratio = slowest_phit_cycles(point);
    const int64_t queued = point->output_buffer ? point->output_buffer : flit_phits_of(point);
    return (ratio <= MAX_RATE_RATIO && ratio * (double)queued <= MAX_OUTPUT_CYCLES) ||
           broken(violation, BLAME(KEY(graph), KEY(output_buffer), KEY(packet_phits)),
                  "a link is %.0f times slower than the fastest; at most %d is allowed, and %d "
                  "cycles to empty its output",
                  ratio, MAX_RATE_RATIO, MAX_OUTPUT_CYCLES);
}

static bool run_holds(const Point *point, ModuleSet modules, Violation *violation) {
    if (packet_bits_of(point, modules) > PACKET_MODULE_BITS) {
        return broken(violation, BLAME(KEY(routing), KEY(congestion), KEY(paths)),
                      "together these mechanisms need %u bits of a packet, which has %d to spare",
                      packet_bits_of(point, modules), PACKET_MODULE_BITS);
    }
    return point->tuner_epoch % CHECKPOINT_CYCLES == 0 ||
           broken(violation, BLAME(KEY(tuner_epoch)), "an epoch must be a multiple of %d cycles",
                  CHECKPOINT_CYCLES);
}

// The other rules may take the topology's for granted.
bool rules_hold(const Point *point, Violation *violation) {
    const ModuleSet modules = modules_of(point);
    const bool holds = modules_hold(point, modules & TOPOLOGY_MODULES, violation) &&
                       user_modules_hold(point, violation) && routing_holds(point, violation) &&
                       flow_control_holds(point, violation) &&
                       (point->graph == 0 || listed_links_hold(point, violation)) &&
                       buffer_holds(point, KEY(local_buffer), violation) &&
                       buffer_holds(point, KEY(global_buffer), violation) &&
                       buffer_holds(point, KEY(injection_buffer), violation) &&
                       link_speeds_hold(point, violation) &&
                       modules_hold(point, modules & ROUTING_MODULES, violation) &&
                       modules_hold(point, modules & CONGESTION_MODULES, violation) &&
                       jobs_hold(point, violation) && traffic_holds(point, violation) &&
                       search_holds(point, modules, violation) &&
                       run_holds(point, modules, violation) &&
                       modules_hold(point, modules & SERVICE_MODULES, violation) &&
                       modules_hold(point, modules & SWITCHING_MODULES, violation);
    for (size_t index = 0; !holds && index < violation->key_count; index++) {
        violation->keys[index] = size_key_in(point, violation->keys[index]);
    }
    return holds;
}

static bool was_converted(const Scope *scope, const Point *point, size_t key) {
    int64_t preset = 0;
    return scope->settings[key]
               ? scope->settings[key]->has_units
               : (preset_value(point, key, &preset) || topology_value(point, key, &preset)) &&
                     has_unit(key, preset);
}

bool conversions_hold(const Scope *scope, const Point *point, Violation *violation) {
    for (size_t key = 0; point->has_units && key < KEY_COUNT; key++) {
        const int64_t value = point_value(point, key);
        if (was_converted(scope, point, key) && key_applies(key, point) && value != VALUE_OF_WORD &&
            (value < KEYS[key].minimum || value > KEYS[key].maximum)) {
            return broken(violation, BLAME(key, KEY(link_gbps), KEY(phit_bytes)),
                          "once converted, %s is out of its range of %" PRId64 " to %" PRId64
                          " %s; change it or phit_bytes",
                          KEYS[key].name, KEYS[key].minimum, KEYS[key].maximum, KEYS[key].unit);
        }
    }
    return true;
}
