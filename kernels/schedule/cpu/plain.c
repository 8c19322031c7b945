#include "kernels/schedule/cpu/plain.h"

#include "kernels/schedule/cpu/window.h"

void run_plainly(const Stretch *stretch) {
    run_plain_stretch(stretch, general_copy());
}
