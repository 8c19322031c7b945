// docs/model.md gives the sources of these values.
#include "host/config/presets.h"

#include "host/config/units.h"
#include "kernels/router/step.h"

static const char *const NAMES[] = {"none", "fogsim", "booksim", "infiniband", "ethernet"};
static const char *const MEANINGS[] = {
    "The keys' own defaults: FIFO inputs and no speedup.",
    "The router of FOGSim 2021's sample, with output queues and a speedup of 2.",
    "BookSim's wormhole router, with three stages and 256 flits in each VC.",
    "Virtual output queues, 4 KiB packets and 64 KiB for each VC.",
    "A lossless RoCE switch: deep output queues and 1 KiB packets."};
const Choices SWITCH_CHOICES = {sizeof NAMES / sizeof *NAMES, NAMES, MEANINGS};

typedef struct {
    size_t key;
    int64_t value;
    int64_t (*derived)(const Point *point); // In place of the value.
} PresetKey;

#define SET(name, number) \
    { KEY(name), (number), NULL }
#define DERIVE(name, function) \
    { KEY(name), 0, (function) }
#define BYTES(count) (WITH_UNIT + (count))
#define KIBIBYTES(count) BYTES(INT64_C(1024) * (count))
#define NANOSECONDS(count) (WITH_UNIT + INT64_C(1000) * (count))
#define END \
    { KEY_COUNT, 0, NULL }

// A speedup runs BookSim's stages faster too.
static int64_t booksim_stages(const Point *point) {
    return (3 * DECIMAL_ONE + point->internal_speedup - 1) / point->internal_speedup;
}

static const PresetKey FOGSIM[] = {SET(internal_speedup, 2 * DECIMAL_ONE),
                                   SET(router_delay, 3),
                                   SET(output_buffer, 32),
                                   SET(allocator_iterations, 2),
                                   SET(injection_vcs, 3),
                                   SET(injection_buffer, 1000),
                                   END};

static const PresetKey BOOKSIM[] = {SET(flow_control, FLOW_CONTROL_WORMHOLE),
                                    SET(packet_phits, 8),
                                    SET(flit_phits, 1),
                                    DERIVE(router_delay, booksim_stages),
                                    SET(node_latency, 2),
                                    SET(credit_delay, 2),
                                    SET(packet_gap, 1),
                                    SET(local_buffer, 256),
                                    SET(global_buffer, 256),
                                    SET(allocator_iterations, 1),
                                    SET(arbiter, ARBITER_ROUND_ROBIN),
                                    SET(transit_priority, false),
                                    SET(vc_choice, VC_CHOICE_ANY),
                                    END};

static const PresetKey INFINIBAND[] = {SET(internal_speedup, 2 * DECIMAL_ONE),
                                       SET(packet_phits, BYTES(4096 + 26)),
                                       SET(flit_phits, 1),
                                       SET(header_bytes, 26),
                                       SET(last_packet, LAST_PACKET_SHORT),
                                       SET(router_delay, NANOSECONDS(100)),
                                       SET(local_buffer, KIBIBYTES(64)),
                                       SET(global_buffer, KIBIBYTES(64)),
                                       SET(injection_buffer, KIBIBYTES(64)),
                                       SET(output_buffer, KIBIBYTES(16)),
                                       SET(arbiter, ARBITER_ROUND_ROBIN),
                                       SET(transit_priority, false),
                                       SET(input_queues, INPUT_QUEUES_VOQ),
                                       END};

static const PresetKey ETHERNET[] = {SET(internal_speedup, 2 * DECIMAL_ONE),
                                     SET(packet_phits, BYTES(1024 + 82)),
                                     SET(flit_phits, 1),
                                     SET(header_bytes, 82),
                                     SET(last_packet, LAST_PACKET_SHORT),
                                     SET(router_delay, NANOSECONDS(300)),
                                     SET(local_buffer, BYTES(1000000)),
                                     SET(global_buffer, BYTES(1000000)),
                                     SET(injection_buffer, KIBIBYTES(32)),
                                     SET(output_buffer, BYTES(1000000)),
                                     SET(arbiter, ARBITER_ROUND_ROBIN),
                                     SET(transit_priority, false),
                                     END};

static const PresetKey *const PRESETS[] = {(const PresetKey[]){END}, FOGSIM, BOOKSIM, INFINIBAND,
                                           ETHERNET};

static const PresetKey *find_in(const PresetKey *preset, size_t key) {
    while (preset->key != key && preset->key != KEY_COUNT) {
        preset++;
    }
    return preset->key == key ? preset : NULL;
}

bool preset_value(const Point *point, size_t key, int64_t *value) {
    const PresetKey *found =
        key > KEY(switch_preset) ? find_in(PRESETS[point->switch_preset], key) : NULL;
    if (found) {
        *value = found->derived ? found->derived(point) : found->value;
    }
    return found != NULL;
}

bool some_preset_sets(size_t key) {
    bool is_set = false;
    for (size_t preset = 0; preset < SWITCH_CHOICES.count; preset++) {
        is_set |= find_in(PRESETS[preset], key) != NULL;
    }
    return is_set;
}
