// Any other node.
#ifndef ANAX_WORKLOADS_UNIFORM_H
#define ANAX_WORKLOADS_UNIFORM_H

#include "workloads/workload.h"

MODEL_FN void uniform_start(const Workload *workload, uint32_t node, Source *source) {
    (void)workload;
    source->anchor = node;
}

MODEL_FN uint32_t uniform_destination(const Workload *workload, const Source *source,
                                      uint32_t bits) {
    return random_outside(bits, workload->nodes, source->anchor, 1);
}

#endif
