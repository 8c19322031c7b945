// The copy that runs any point. Inlining all the modules would take longer than the rest of the
// build, and work that is long enough to repay that gets a variant of its own.
#undef ANAX_HOT_LOOP

#include "kernels/schedule/cpu/group.h"
#include "kernels/schedule/cpu/window.h"

void WITH_INSTRUCTION_SET(run_any_group_, CPU_VARIANT)(const Stretch *stretch, uint32_t group) {
    run_group(stretch, group, general_copy());
}
