// Patterns that pile onto few links. Each draws from a run of nodes that starts at the anchor.
#ifndef ANAX_WORKLOADS_ADVERSARIAL_H
#define ANAX_WORKLOADS_ADVERSARIAL_H

#include "workloads/workload.h"

MODEL_FN uint32_t first_node_of_group(const Workload *workload, uint32_t node) {
    return node - node % workload->group_nodes;
}

MODEL_FN void adv_global_start(const Workload *workload, uint32_t node, Source *source) {
    source->anchor =
        wrap(first_node_of_group(workload, node) + workload->node_offset, workload->nodes);
}

MODEL_FN uint32_t adv_global_destination(const Workload *workload, const Source *source,
                                         uint32_t bits) {
    return source->anchor + random_below(bits, workload->group_nodes);
}

MODEL_FN void adv_local_start(const Workload *workload, uint32_t node, Source *source) {
    const uint32_t group = first_node_of_group(workload, node);
    const uint32_t router = node - node % workload->router_nodes - group;
    source->anchor = group + wrap(router + workload->node_offset, workload->group_nodes);
}

MODEL_FN uint32_t adv_local_destination(const Workload *workload, const Source *source,
                                        uint32_t bits) {
    return source->anchor + random_below(bits, workload->router_nodes);
}

MODEL_FN void adv_consecutive_start(const Workload *workload, uint32_t node, Source *source) {
    source->anchor = first_node_of_group(workload, node) + workload->group_nodes;
}

MODEL_FN uint32_t adv_consecutive_destination(const Workload *workload, const Source *source,
                                              uint32_t bits) {
    return wrap(source->anchor + random_below(bits, workload->consecutive_nodes), workload->nodes);
}

MODEL_FN void adv_mix_start(const Workload *workload, uint32_t node, Source *source) {
    source->anchor = node - node % workload->router_nodes;
}

// As adv_global for global_share of the packets, and otherwise to the next router of the group.
MODEL_FN uint32_t adv_mix_destination(const Workload *workload, const Source *source,
                                      uint32_t bits) {
    const uint32_t group = first_node_of_group(workload, source->anchor);
    if (mix32(bits) < workload->global_share) {
        return wrap(group + workload->node_offset, workload->nodes) +
               random_below(bits, workload->group_nodes);
    }
    return group + wrap(source->anchor - group + workload->router_nodes, workload->group_nodes) +
           random_below(bits, workload->router_nodes);
}

#endif
