// For the key table: when a key applies, and the defaults that depend on other keys.
#ifndef ANAX_HOST_CONFIG_KEY_LOGIC_H
#define ANAX_HOST_CONFIG_KEY_LOGIC_H

#include "host/config/keys.h"
#include "kernels/choices.h"
#include "kernels/routing/table.h"
#include "workloads/workload.h"

#define DEFAULT(name, expression)                                \
    static inline int64_t name(const Point *point, size_t key) { \
        (void)key;                                               \
        return expression;                                       \
    }

DEFAULT(balanced_p, point->h)
DEFAULT(balanced_a, 2 * point->h)
DEFAULT(most_groups, point->a * point->h + 1)
DEFAULT(usual_threshold, DECIMAL_ONE / 100 * (point->routing == ROUTING_OFAR ? 90 : 45))
DEFAULT(usual_packet_phits, point->flow_control == FLOW_CONTROL_WORMHOLE ? 80 : 8)
DEFAULT(needed_local_vcs, ROUTING_NEEDS[point->routing].local_vcs)
DEFAULT(needed_global_vcs, ROUTING_NEEDS[point->routing].global_vcs)
DEFAULT(usual_load, point->burst ? DECIMAL_ONE : DECIMAL_ONE * 2 / 5)
DEFAULT(usual_binning, phase_count(point) > 1 ? BINNING_CREATION : BINNING_DELIVERY)
DEFAULT(end_of_warmup, point->burst ? 0 : point->warmup)
DEFAULT(usual_qcn_sample, 16 * point->packet_phits)
DEFAULT(usual_qcn_counter, 8 * point->packet_phits)
DEFAULT(round_trips,
        4 * (point->global_latency + 2 * point->local_latency + 4 * point->router_delay))
DEFAULT(usual_recovery_window,
        last_cycle(point) / MAX_INTERVALS < 500 ? 500 : last_cycle(point) / MAX_INTERVALS + 1)
DEFAULT(as_in_phase_before,
        point_value(point, key_in_phase(key_in_first_phase(key), phase_of_key(key) - 1)))

#define TEST(name, expression)               \
    static inline bool name(int64_t value) { \
        return expression;                   \
    }

TEST(is_zero, value == 0)
TEST(is_not_zero, value != 0)
TEST(uses_ugal_test, ROUTING_NEEDS[value].traits &USES_UGAL_TEST)
TEST(uses_link_flags, ROUTING_NEEDS[value].traits &USES_LINK_FLAGS)
TEST(uses_misrouting, ROUTING_NEEDS[value].traits &USES_MISROUTING)
TEST(uses_pair_table, ROUTING_NEEDS[value].traits &USES_PAIR_TABLE)
TEST(uses_escape, ROUTING_NEEDS[value].traits &USES_ESCAPE)
TEST(uses_contention, ROUTING_NEEDS[value].traits &USES_CONTENTION)
TEST(is_bcm, value == MANAGEMENT_BCM)
TEST(is_ecm, value == MANAGEMENT_ECM)
TEST(is_wormhole, value == FLOW_CONTROL_WORMHOLE)
TEST(has_adversarial_offset,
     value == TRAFFIC_ADV_GLOBAL || value == TRAFFIC_ADV_LOCAL || value == TRAFFIC_ADV_MIX)
TEST(is_mix, value == TRAFFIC_ADV_MIX)
TEST(is_shift, value == TRAFFIC_SHIFT)
TEST(has_hotspot_sources, value == TRAFFIC_HOTSPOT)
TEST(is_classic_hotspot, value == TRAFFIC_HOTSPOT_CLASSIC)
TEST(is_hotspot, value == TRAFFIC_HOTSPOT || value == TRAFFIC_HOTSPOT_CLASSIC)
TEST(is_qcn, value == CONGESTION_QCN)
TEST(is_endpoint_control, value == CONGESTION_CONTENTION)

#undef DEFAULT
#undef TEST

#endif
