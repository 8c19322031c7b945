// The jobs, as a router reaches them.
#ifndef ANAX_KERNELS_STATE_JOBS_H
#define ANAX_KERNELS_STATE_JOBS_H

#include "kernels/state/router.h"
#include "workloads/base/rank.h"

MODEL_FN uint8_t *job_tables(const Router *router) {
    return router->arena + router->network->layout.job_tables_offset;
}

MODEL_FN const Job *job_at(const Router *router, uint32_t job) {
    return (const Job *)job_tables(router) + job;
}

MODEL_FN Member member_at(const Router *router, uint32_t node) {
    return ((const Member *)job_at(router, MAX_JOBS))[node];
}

MODEL_FN uint32_t tenant_count(const Router *router) {
    return uses(router, HAS_GUESTS) ? TENANTS : 1;
}

// In the arrays that have all the nodes' owners, and then their guests.
MODEL_FN uint32_t tenant_index(const Router *router, uint32_t node, uint32_t tenant) {
    return tenant * router->design->graph.terminals + node;
}

MODEL_FN uint32_t rank_of_terminal(const Router *router, uint32_t terminal) {
    return uses(router, HAS_JOBS) ? member_at(router, terminal).rank : terminal;
}

MODEL_FN uint32_t terminal_of_rank(const Router *router, uint32_t job, uint32_t rank) {
    return uses(router, HAS_JOBS) ? nodes_of(job_at(router, job), job_tables(router))[rank] : rank;
}

MODEL_FN const Pattern *pattern_of(const Router *router, const Source *source) {
    if (uses(router, HAS_PHASES)) {
        return &router->phases[source->phase];
    }
    return uses(router, HAS_JOBS) ? &job_at(router, source->job)->pattern
                                  : &router->network->pattern;
}

MODEL_FN RankCounters *rank_counters(const Router *router, uint32_t port) {
    return (RankCounters *)(router->arena + router->network->layout.rank_counters_offset) +
           terminal_at(router, port);
}

#endif
