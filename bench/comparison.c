#include "bench/comparison.h"

#include "core/error.h"
#include "host/batch/compile.h"

#include <inttypes.h>

static void describe_window(const Point *point, size_t index, AnaxError *where) {
    const Network network = task_of(point, true).network;
    const uint32_t per_interval = windows_in(&network, CHECKPOINT_CYCLES);
    const uint64_t checkpoint = index / per_interval * CHECKPOINT_CYCLES;
    const uint64_t from = checkpoint + index % per_interval * network.window;
    const uint64_t until =
        min_u64(from + network.window,
                checkpoint + interval_cycles(&network, &(Progress){.clock = checkpoint}));
    describe_error(where, "first in window %zu (cycles %" PRIu64 " to %" PRIu64 ")", index, from,
                   until - 1);
}

bool results_differ(const Point *point, const TrialResult *expected, const TrialResult *found,
                    AnaxError *where) {
    for (size_t index = 0; index < min_u64(expected->windows, found->windows); index++) {
        if (expected->fingerprints[index] != found->fingerprints[index]) {
            describe_window(point, index, where);
            return true;
        }
    }
    describe_error(where, "in its statistics, although every window agrees");
    return !outcomes_equal(&expected->outcome, &found->outcome);
}
