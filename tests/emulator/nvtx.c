#include "tests/emulator/machine.h"

#include <nvtx3/nvToolsExt.h>

// As with no profiler attached, neither call reports a depth.
enum {
    DEPTH_NOT_TRACKED = -2
};

static int count_ranges(int change) {
    machine_lock();
    machine.counts.open_ranges += change;
    machine_unlock();
    return DEPTH_NOT_TRACKED;
}

int nvtxRangePushA(const char *message) {
    (void)message;
    return count_ranges(1);
}

int nvtxRangePop(void) {
    return count_ranges(-1);
}
