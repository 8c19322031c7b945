#include "host/campaign/model_identity.h"

#include "host/config/sweep.h"
#include "host/config/user_modules.h"
#include "host/engine/compile.h"
#include "host/engine/cpu/executor.h"
#include "host/engine/measure.h"
#include "host/formats/text.h"
#include "kernels/topology/atlas.h"
#include "workloads/tasks/tasks.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// Stored journals depend on these settings.
#define TINY_ROUTER \
    "packet_phits=2 local_latency=2 global_latency=5 local_buffer=8 global_buffer=24 injection_buffer=8"
#define STEADY "load=0.9 warmup=0 cycles=300"
#define BRIEF "ranks=7 max_cycles=1000"

static const size_t MECHANISM_KEYS[] = {
    KEY(topology),          KEY(wiring),     KEY(routing),
    KEY(flow_control),      KEY(arbiter),    KEY(traffic),
    KEY(congestion),        KEY(up_routing), KEY(first_job.algorithm),
    KEY(first_job.balancer)};

enum {
    MECHANISM_KEY_COUNT = sizeof MECHANISM_KEYS / sizeof *MECHANISM_KEYS
};

static const char *run_for(size_t key, size_t choice) {
    if (key == KEY(first_job.algorithm)) {
        return BRIEF " traffic=allreduce message_bytes=4000";
    }
    if (key == KEY(first_job.balancer)) {
        return "traffic=tasks " tasks_EXAMPLE;
    }
    if (key == KEY(traffic) && workload_example((uint32_t)choice)) {
        return workload_example((uint32_t)choice);
    }
    if (key == KEY(traffic) && traffic_ends((uint32_t)choice)) {
        return BRIEF;
    }
    return key == KEY(flow_control) && choice == FLOW_CONTROL_WORMHOLE ? STEADY " flit_phits=1"
                                                                       : STEADY;
}

static int64_t topology_served_by(int64_t routing) {
    Point point = {.routing = routing};
    while (point.topology + 1 < TOPOLOGY_COUNT && routing_module(&point) == 0) {
        point.topology++;
    }
    return point.topology;
}

static uint64_t digest_with(size_t key, size_t choice) {
    char settings[400];
    const int64_t topology = key == KEY(topology)     ? (int64_t)choice
                             : key == KEY(up_routing) ? TOPOLOGY_FAT_TREE
                             : key == KEY(routing)    ? topology_served_by((int64_t)choice)
                                                      : TOPOLOGY_DRAGONFLY;
    snprintf(settings, sizeof settings, TINY_ROUTER " %s %s %s=%s", topology_example(topology),
             run_for(key, choice), KEYS[key].name, KEYS[key].choices->names[choice]);
    Point point;
    if (point_parse(settings, &point, NULL) != ANAX_OK) {
        return 0;
    }
    Instance instance = instance_of(&point, false);
    uint8_t *arena = calloc(1, instance.network.layout.arena_bytes);
    if (!arena || !hold_route_tables(&instance.network)) {
        free(arena);
        return 0;
    }
    cpu_start(&instance, arena, 1);
    cpu_run_to_checkpoint(&instance, arena, CPU_FASTEST, 1);
    const uint64_t digest = outcome_of(&instance, arena).digest;
    release_route_tables(&instance.network);
    free(arena);
    return digest;
}

// Worked out on first use. Zero for a choice that the tiny network cannot take.
static uint64_t signature_of(Signatures *signatures, size_t key, size_t choice) {
    if (!(signatures->known[key] >> choice & 1)) {
        signatures->known[key] |= UINT64_C(1) << choice;
        signatures->digests[key][choice] = digest_with(key, choice);
    }
    return signatures->digests[key][choice];
}

SignatureList signatures_in(Signatures *signatures, const AnaxSweep *sweep) {
    uint64_t listed[MECHANISM_KEY_COUNT] = {0}; // A bit for each choice.
    SignatureList list;
    Text text = text_in(list.text, sizeof list.text);
    for (size_t index = 0; index < sweep->point_count; index++) {
        Point point;
        sweep_point(sweep, index, &point);
        for (size_t use = 0; use < (size_t)job_count(&point) * MECHANISM_KEY_COUNT; use++) {
            const size_t each = use % MECHANISM_KEY_COUNT, key = MECHANISM_KEYS[each];
            const size_t own_key = key_in_job(key, (unsigned)(use / MECHANISM_KEY_COUNT));
            const size_t choice = (size_t)point_value(&point, own_key);
            // A user's module is part of its points.
            if (!names_module(own_key, (int64_t)choice) && !(listed[each] >> choice & 1) &&
                key_applies(own_key, &point)) {
                listed[each] |= UINT64_C(1) << choice;
                text_add(&text, " %s=%s:%016" PRIx64, KEYS[key].name,
                         KEYS[key].choices->names[choice], signature_of(signatures, key, choice));
            }
        }
    }
    return list;
}

const char *first_changed_mechanism(Signatures *signatures, const char *list) {
    for (size_t each = 0; each < MECHANISM_KEY_COUNT; each++) {
        const size_t key = MECHANISM_KEYS[each];
        for (size_t choice = 0; choice < KEYS[key].choices->count; choice++) {
            char label[100];
            snprintf(label, sizeof label, " %s=%s:", KEYS[key].name,
                     KEYS[key].choices->names[choice]);
            const char *word = strstr(list, label);
            if (word &&
                strtoull(word + strlen(label), NULL, 16) != signature_of(signatures, key, choice)) {
                return word + 1;
            }
        }
    }
    return NULL;
}
