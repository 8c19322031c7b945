// Plants packets in a running point and steps it by the cycle.
#ifndef ANAX_TESTS_MODEL_PROBE_H
#define ANAX_TESTS_MODEL_PROBE_H

#include "host/engine/measure.h"
#include "kernels/router/layout.h"
#include "tests/core/checks.h"
#include "tests/model/blueprint.h"
#include "tests/support/simulation.h"

// Every routing, so that a new one is tested without an edit here.
extern const char *const ROUTING_NAMES[ROUTING_COUNT];

bool has_trait(size_t routing, uint32_t trait);

// The text of a point, for instance_from and for failure messages.
typedef struct {
    char text[512];
} Settings;

__attribute__((format(printf, 1, 2))) Settings settings_of(const char *format, ...);

Outcome outcome_with(const char *settings);

// The nodes create nothing by themselves.
Simulation quiet_simulation(Instance instance);

// Runs on whatever the point's end or status.
void run_cycles(Simulation *simulation, uint64_t cycles);

// Created in the current cycle. `source` and `destination` are nodes; `intermediate` is a router.
Packet packet_between(const Simulation *simulation, uint32_t source, uint32_t destination,
                      uint32_t intermediate);

void inject(Simulation *simulation, Packet packet);

// Puts a packet in a link's input buffer, as if the peer had sent it and it had just arrived.
void plant(Simulation *simulation, LinkEnd input, uint32_t vc, Packet packet);

// The input buffer of a VC, and the credits of the output with the same number.
LinkEnd other_end(const Simulation *simulation, LinkEnd end);
Vc *vc_at(const Simulation *simulation, LinkEnd end, uint32_t vc);
Account *account_at(const Simulation *simulation, LinkEnd end, uint32_t vc);

NodeCounters *node_counters(const Simulation *simulation, uint32_t node);

// Over all nodes. The maximum and the digest stay zero.
NodeCounters total_counters(const Simulation *simulation);

#endif
