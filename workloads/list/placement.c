// Each job goes through the nodes in its placement's order, and takes those that are still free.
// For a guest those are the nodes that send flows, and have no guest yet.
#include "workloads/list/tables.h"

static uint32_t drawn_together(const Job *job, Site site) {
    return job->placement == RANKS_IN_RANDOM_GROUPS ? site.group_nodes : 1;
}

static uint32_t node_in_turn(const Job *job, Site site, const Shuffle *shuffle, uint32_t turn) {
    if (job->placement == RANKS_RANDOM) {
        return shuffle_item_at(shuffle, turn);
    }
    if (job->placement == RANKS_IN_RANDOM_GROUPS) {
        const uint32_t size = drawn_together(job, site);
        return shuffle_item_at(shuffle, turn / size) * size + turn % size;
    }
    const uint32_t stride = job->placement == RANKS_BY_ROUTER  ? site.router_nodes
                            : job->placement == RANKS_BY_GROUP ? site.group_nodes
                                                               : 1;
    const uint32_t round = max_u32(site.nodes / stride, 1);
    return turn % round * stride + turn / round;
}

static bool takes_guests(const Job *jobs, Member owner) {
    return owner.job != NO_JOB && sends_flows(jobs[owner.job].traffic);
}

static void place_job(const Job *jobs, uint32_t number, Site site, uint32_t *nodes,
                      Member *owners) {
    const Job *job = &jobs[number];
    Member *members = owners + (size_t)job->tenant * site.nodes;
    // A seed of its own, or a random permutation would follow the placement.
    const Shuffle shuffle =
        shuffle_of(site.nodes / drawn_together(job, site), hash_append(job->seed, DRAW_PLACEMENT));
    for (uint32_t turn = 0, rank = 0; rank < job->ranks; turn++) {
        const uint32_t node = node_in_turn(job, site, &shuffle, turn);
        if (members[node].job == NO_JOB &&
            (job->tenant == TENANT_OWNER || takes_guests(jobs, owners[node]))) {
            members[node] = (Member){number, rank};
            nodes[rank++] = node;
        }
    }
    for (uint32_t node = 0, rank = 0; sorts_ranks(job->traffic) && node < site.nodes; node++) {
        if (members[node].job == number) {
            members[node].rank = rank;
            nodes[rank++] = node;
        }
    }
}

// Jobs that ask for a number of nodes go first, then the one that takes the rest, and then guests.
static uint32_t round_of(const Job *job) {
    return job->tenant == TENANT_GUEST ? 2 : job->takes_the_rest;
}

void place_ranks(const Job *jobs, uint32_t count, Site site, uint8_t *tables, Member *members) {
    for (uint32_t node = 0; node < tenants_among(jobs, count) * site.nodes; node++) {
        members[node] = (Member){NO_JOB, 0};
    }
    for (uint32_t round = 0; round < 3; round++) {
        for (uint32_t job = 0; job < count; job++) {
            if (round_of(&jobs[job]) == round) {
                place_job(jobs, job, site, (uint32_t *)(tables + jobs[job].nodes_offset), members);
            }
        }
    }
}
