// The functions of anax/module.h for keys, time, draws, state, columns and rates. A hook reaches
// only what no other port writes in its phase, so the order of ports cannot matter.
#ifndef ANAX_KERNELS_USER_MEMORY_H
#define ANAX_KERNELS_USER_MEMORY_H

#include "kernels/congestion/state.h"
#include "kernels/user/hops.h"

#define FLOW_HOOKS (HOOK_BIT(NOTICE) | HOOK_BIT(PACED) | HOOK_BIT(TIMER))

MODEL_FN int64_t anax_key_number(Anax *at, uint32_t key) {
    return module_of(at)->keys[key % MAX_MODULE_KEYS];
}

MODEL_FN uint32_t anax_random(Anax *at, uint32_t draw, uint32_t below) {
    insist(at, below != 0, FAULT_ZERO, CALLED_random, 0, 0);
    const uint64_t bit = draw < 64 ? UINT64_C(1) << draw : 0;
    insist(at, !(at->low_draws & bit), FAULT_DRAWN, CALLED_random, draw, 0);
    at->low_draws |= bit;
    if (at->has_first_draw && draw == 0) {
        return random_below(at->first_draw, below);
    }
    const Packet *packet = at->packet;
    const uint64_t event =
        packet
            ? hash_append(hash_append(packet->created, culprit_of(packet)), packet->hops)
            : hash_append(at->cycle, (uint64_t)at->port << 32 | (at->pace ? at->pace->number : 0));
    // Each flit of a worm arrives in a cycle of its own.
    const uint64_t flit = at->hook == HOOK_ARRIVED ? at->cycle : 0;
    const RandomWords words =
        random_words(at->router->network->seed, at->router->number,
                     (uint32_t)DRAW_BY_USERS + (uint32_t)at->hook * USER_KINDS + (uint32_t)at->kind,
                     hash_append(event + flit, draw));
    return random_below(words.word[0], below);
}

MODEL_FN uint64_t anax_cycle(Anax *at) {
    if (at->hook == HOOK_CHOOSE) {
        wait_until(at->wait, at->router->now);
    }
    return is_in_hook(at, ~HOOK_BIT(PLAN), CALLED_cycle) ? at->cycle : 0;
}

MODEL_FN void anax_record_number(Anax *at, uint32_t column, int64_t value) {
    const Router *router = at->router;
    const UserModule *module = module_of(at);
    if (!is_in_hook(at, ~(HOOK_BIT(PLAN) | HOOK_BIT(CHOOSE) | HOOK_BIT(TIMER)), CALLED_record) ||
        !is_below(at, column, module->column_count, CALLED_record) || !is_measuring(router) ||
        at->is_replay) {
        return;
    }
    ColumnTally *sums = (ColumnTally *)(router->arena + module->tallies_offset) +
                        (address_group(router->here) * MAX_MODULE_COLUMNS + column);
    if (module->summaries[column] == SUMMARY_MAX) {
        combine_max(&sums->total, (uint64_t)value ^ SIGN_BIT);
    } else {
        combine_add(&sums->total, (uint64_t)value);
    }
    combine_add(&sums->count, 1);
}

MODEL_FN void anax_set_bits(Anax *at, uint32_t bits) {
    const uint32_t mask = bit_mask_of(at);
    if (!is_in_hook(at, HOOK_BIT(CREATED) | HOOK_BIT(LEAVING), CALLED_set_bits) ||
        !insist(at, bits <= mask, FAULT_ARGUMENT, CALLED_set_bits, bits, mask)) {
        return;
    }
    Packet *packet = at->changeable;
    if (at->kind == USER_ROUTING) {
        packet->routing_word = bits;
    } else {
        packet->module_bits =
            (packet->module_bits & ~(mask << bits_start_of(at))) | bits << bits_start_of(at);
    }
}

// Each region starts with a spare record, which takes the accesses of a hook that may make none.
MODEL_FN void *state_at(const Anax *at, UserState state, bool is_allowed, uint32_t index) {
    const UserModule *module = module_of(at);
    return at->router->block + (module->state_offsets[state] +
                                (is_allowed ? index + 1 : 0) * module->state_bytes[state]);
}

MODEL_FN void *anax_node_bytes(Anax *at) {
    const uint32_t hooks = HOOK_BIT(DESTINATION) | HOOK_BIT(CREATED) | HOOK_BIT(DELIVERED) |
                           HOOK_BIT(NOTICE) | HOOK_BIT(PACED);
    return state_at(at, STATE_OF_NODE, is_in_hook(at, hooks, CALLED_node_state), at->port);
}

MODEL_FN void *anax_port_bytes(Anax *at) {
    return state_at(at, STATE_OF_PORT, is_in_hook(at, HOOK_BIT(LEAVING), CALLED_port_state),
                    at->output);
}

MODEL_FN const void *anax_read_port_bytes(Anax *at, uint32_t port) {
    return state_at(at, STATE_OF_PORT, may_read_output(at, port, CALLED_read_port_state), port);
}

MODEL_FN void *anax_flow_bytes(Anax *at) {
    const bool is_allowed = is_in_hook(at, FLOW_HOOKS, CALLED_flow_state);
    return state_at(at, STATE_OF_FLOW, is_allowed, is_allowed ? at->pace->number : 0);
}

MODEL_FN void anax_notify(Anax *at, uint32_t value) {
    if (insist(at, at->kind == USER_CONGESTION, FAULT_KIND, CALLED_notify, 0, 0) &&
        is_in_hook(at, HOOK_BIT(ARRIVED) | HOOK_BIT(LEAVING), CALLED_notify)) {
        notify_source(at->router, at->port, at->packet, value, false);
    }
}

MODEL_FN int64_t anax_rate(Anax *at) {
    return is_in_hook(at, FLOW_HOOKS, CALLED_rate) ? at->pace->rate : ANAX_ONE;
}

MODEL_FN void anax_set_rate(Anax *at, int64_t rate) {
    if (is_in_hook(at, FLOW_HOOKS, CALLED_set_rate) &&
        insist(at, rate >= 1, FAULT_ZERO, CALLED_set_rate, rate, 0) &&
        insist(at, rate <= ANAX_ONE, FAULT_ARGUMENT, CALLED_set_rate, rate, ANAX_ONE)) {
        at->pace->rate = (uint32_t)rate;
    }
}

MODEL_FN void anax_set_timer(Anax *at, uint32_t cycles) {
    if (is_in_hook(at, FLOW_HOOKS, CALLED_set_timer)) {
        at->pace->timer_at = cycles == 0 ? NEVER_CYCLE : at->cycle + cycles;
    }
}

#endif
