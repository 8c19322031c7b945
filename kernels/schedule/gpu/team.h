// One cycle of a team: the routers of one warp, which go through each phase together.
//
// A router has only an event or two in a phase, so a lane for each port would leave most lanes
// idle. Instead each router's share of the lanes scans its ports, those with work are listed, and
// all the lanes take from the list.
#ifndef ANAX_KERNELS_SCHEDULE_GPU_TEAM_H
#define ANAX_KERNELS_SCHEDULE_GPU_TEAM_H

#include "kernels/schedule/gpu/device_point.h"
#include "kernels/schedule/phases.h"

#define ALL_LANES 0xffffffffU

typedef struct {
    Router first;
    Seat *seats;
    TeamPort *list;
    // The router that this lane scans, if the team has that many, and the lanes that share it.
    uint32_t own_place, rank, sharers;
    uint32_t lane_ports; // The inputs that each of them scans: a multiple of four.
    bool has_router;
    bool works_in_arena;
} Team;

// Into the L2 cache. A wrong guess costs only time.
MODEL_FN void prefetch(const void *address) {
#ifdef __CUDACC__
    asm volatile("prefetch.global.L2 [%0];" ::"l"(__cvta_generic_to_global(address)));
#else
    (void)address;
#endif
}

MODEL_FN Router member(const Team *team, uint32_t place) {
    Router router = team->first;
    const Design *layout = router.design;
    router.block += (size_t)place * (uint32_t)layout->block_bytes;
    const uint32_t hot_stride = team->works_in_arena ? layout->block_bytes : layout->hot_bytes;
    find_hot_part(&router, (uint8_t *)router.wake_at + (size_t)(place * hot_stride));
    router.number += place;
    router.here = team->seats[place].here;
    router.first_terminal = team->seats[place].first_terminal;
    return router;
}

// Appends port first + i of the lane's own router for each bit i, and returns the list's length.
MODEL_FN uint32_t list_ports(const Team *team, uint32_t length, uint32_t first, uint32_t bits) {
    const uint32_t lanes_before = (1U << threadIdx.x) - 1;
    for (uint32_t lanes; (lanes = __ballot_sync(ALL_LANES, bits != 0)) != 0; bits &= bits - 1) {
        if (bits != 0) {
            team->list[length + count_bits(lanes & lanes_before)] =
                (TeamPort)((team->own_place << 8) + first + lowest_bit(bits));
        }
        length += count_bits(lanes);
    }
    return length;
}

// A bit for each of VECTOR_PORTS entries that has a mark.
MODEL_FN uint32_t scan_wire(const WireEntry *entries) {
    const uint4 pairs = *(const uint4 *)entries;
    const uint32_t carry = 0x7fff7fff, tops = 0x80008000; // No mark reaches an entry's top bit.
    const uint32_t halves = ((pairs.x + carry) & tops) >> 15 | ((pairs.y + carry) & tops) >> 13 |
                            ((pairs.z + carry) & tops) >> 11 | ((pairs.w + carry) & tops) >> 9;
    return (halves | halves >> 15) & 0xff;
}

// input_is_due, for four ports at once.
MODEL_FN uint32_t scan_inputs(const Router *router, uint32_t first, uint32_t refilled) {
    const uint4 stamps = *(const uint4 *)(router->wake_at + first);
    const Stamp now = router->now;
    uint32_t due = (stamps.x <= now ? 1U : 0) | (stamps.y <= now ? 2U : 0) |
                   (stamps.z <= now ? 4U : 0) | (stamps.w <= now ? 8U : 0);
    if (refilled != 0) {
        const uint4 awaited = *(const uint4 *)(router->awaited + first);
        due |= (awaited.x & refilled ? 1U : 0) | (awaited.y & refilled ? 2U : 0) |
               (awaited.z & refilled ? 4U : 0) | (awaited.w & refilled ? 8U : 0);
    }
    return due;
}

MODEL_FN uint32_t row_entries(const Router *router, uint32_t link_class) {
    return router->design->graph.classes[link_class].wire_row_bytes / (uint32_t)sizeof(WireEntry);
}

// The rows of all the classes of link, with their padding, are scanned as one.
MODEL_FN uint32_t list_marked_wires(const Team *team) {
    const Router own = member(team, team->own_place);
    const uint32_t classes = link_class_count(&own);
    uint32_t entries = 0, length = 0;
    for (uint32_t link_class = LOCAL_LINKS; link_class < classes; link_class++) {
        entries += row_entries(&own, link_class);
    }
    ROLLED for (uint32_t done = 0; done < entries; done += team->sharers * VECTOR_PORTS) {
        const uint32_t entry = done + team->rank * VECTOR_PORTS;
        uint32_t own_class = LOCAL_LINKS, first = entry, before = 0;
        for (uint32_t link_class = LOCAL_LINKS; link_class + 1 < classes; link_class++) {
            before += row_entries(&own, link_class);
            own_class = entry >= before ? link_class + 1 : own_class;
            first = entry >= before ? entry - before : first;
        }
        const LinkClass *links = &own.design->graph.classes[own_class];
        uint32_t marked = 0;
        if (team->has_router && entry < entries) {
            prefetch(wire_row(own.block, links, current_cycle(&own) + 2) + first);
            marked = scan_wire(wire_row(own.block, links, current_cycle(&own)) + first);
        }
        length = list_ports(team, length, first_port_of(&own, own_class) + first, marked);
    }
    return length;
}

MODEL_FN void walk_marked_wires(const Team *team, CreditStep *credit, FlitStep *flit) {
    if (team->has_router && team->rank == 0) {
        team->seats[team->own_place].refilled = 0;
    }
    const uint32_t length = list_marked_wires(team);
    __syncwarp();
    for (uint32_t index = threadIdx.x; index < length; index += WARP_LANES) {
        const uint32_t place = team->list[index] >> 8, port = team->list[index] & 0xff;
        const Router router = member(team, place);
        const WireEntry marks = take_marks(arriving_entry(&router, port));
        if (marks.credit != 0 && credit(&router, port, marks.credit - 1U)) {
            atomicOr(&team->seats[place].refilled, awaited_bit(port));
        }
        if (marks.flit != 0) {
            flit(&router, port, marks.flit - 1U);
        }
    }
    __syncwarp();
}

MODEL_FN void walk_routers(const Team *team, RouterTest *test, RouterStep *step) {
    if (test(&team->first)) {
        if (team->has_router) {
            const Router own = member(team, team->own_place);
            step(&own, team->rank, team->sharers);
        }
        __syncwarp();
    }
}

MODEL_FN uint32_t list_due_inputs(const Team *team) {
    const Router own = member(team, team->own_place);
    const uint32_t refilled = team->seats[team->own_place].refilled;
    const uint32_t first = team->rank * team->lane_ports;
    const uint32_t end =
        team->has_router ? min_u32(first + team->lane_ports, own.design->graph.radix) : 0;
    uint32_t due = 0;
    ROLLED for (uint32_t port = first; port < end; port += 4) {
        due |= scan_inputs(&own, port, refilled) << (port - first);
    }
    return list_ports(team, 0, first, due);
}

// A lane takes every 32nd entry of the list; bit i of its masks stands for the i-th of those.
MODEL_FN TeamPort lane_entry(const Team *team, uint32_t entries) {
    return team->list[lowest_bit(entries) * WARP_LANES + threadIdx.x];
}

MODEL_FN void allocate(const Team *team, PortTest *request, PortTest *grant, PortStep *move) {
    const uint32_t length = list_due_inputs(team);
    __syncwarp();
    if (length == 0) {
        return;
    }
    const uint32_t taken = (length + WARP_LANES - 1 - threadIdx.x) / WARP_LANES;
    uint32_t due = (uint32_t)((UINT64_C(1) << taken) - 1);
    for (uint32_t left = team->first.design->allocator_iterations; left > 0; left--) {
        uint32_t bidders = 0, winners = 0;
        for (uint32_t rest = due; rest != 0; rest &= rest - 1) {
            const TeamPort entry = lane_entry(team, rest);
            const Router router = member(team, entry >> 8);
            if (request(&router, entry & 0xff)) {
                bidders |= rest & (0 - rest);
            } else if (!input_is_still_due(&router, entry & 0xff)) {
                due ^= rest & (0 - rest);
            }
        }
        __syncwarp();
        for (uint32_t rest = bidders; rest != 0; rest &= rest - 1) {
            const TeamPort entry = lane_entry(team, rest);
            const Router router = member(team, entry >> 8);
            winners |= grant(&router, entry & 0xff) ? rest & (0 - rest) : 0;
        }
        __syncwarp();
        for (uint32_t rest = winners; rest != 0; rest &= rest - 1) {
            const TeamPort entry = lane_entry(team, rest);
            const Router router = member(team, entry >> 8);
            move(&router, entry & 0xff);
        }
        __syncwarp();
        due &= ~winners;
        if (!__any_sync(ALL_LANES, due != 0) ||
            (uses(&team->first, WATCHES_GRANTS) && !__any_sync(ALL_LANES, winners != 0))) {
            return;
        }
    }
}

// It leaves the team past the cycle's steps.
MODEL_FN void walk_due_inputs(Team *team, PortTest *request, PortTest *grant, PortStep *move) {
    do {
        allocate(team, request, grant, move);
    } while (take_step(&team->first));
}

// Two of a lane's nodes are seldom due together, so a list would cost more than it saves.
MODEL_FN void walk_due_nodes(const Team *team, PortStep *serve) {
    const Router own = member(team, team->own_place);
    const uint32_t nodes = team->has_router ? own.design->graph.classes[NODE_LINKS].ports : 0;
    uint32_t due = 0;
    ROLLED for (uint32_t port = team->rank, bit = 1; port < nodes;
                port += team->sharers, bit *= 2) {
        due |= node_is_due(&own, port) ? bit : 0;
    }
    for (; due != 0; due &= due - 1) {
        serve(&own, team->rank + lowest_bit(due) * team->sharers);
    }
    __syncwarp();
}

#endif
