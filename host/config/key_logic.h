// For the key table: when a key applies, and the defaults that depend on other keys.
#ifndef ANAX_HOST_CONFIG_KEY_LOGIC_H
#define ANAX_HOST_CONFIG_KEY_LOGIC_H

#include "host/config/dimensions.h"
#include "host/config/file_values.h"
#include "host/config/packages.h"
#include "host/config/user_modules.h"
#include "host/config/warnings.h"
#include "kernels/state/choices.h"
#include "kernels/state/network.h"
#include "workloads/list/host_hooks.h"
#include "workloads/trace/trace.h"

enum {
    USUAL_CYCLES = 5000
};

#define DEFAULT(name, expression)                                \
    static inline int64_t name(const Point *point, size_t key) { \
        (void)key;                                               \
        return expression;                                       \
    }

DEFAULT(usual_packet_phits, point->flow_control == FLOW_CONTROL_WORMHOLE ? 80 : 8)
DEFAULT(needed_local_vcs,
        min_u32(max_u32(routed_vcs(point, LOCAL_LINKS), (uint32_t)point->least_local_vcs), MAX_VCS))
DEFAULT(needed_global_vcs,
        min_u32(max_u32(routed_vcs(point, GLOBAL_LINKS), (uint32_t)point->least_global_vcs),
                MAX_VCS))
DEFAULT(usual_output_buffer, point->internal_speedup > DECIMAL_ONE ? 32 * point->packet_phits : 0)
DEFAULT(as_link_gbps, point->link_gbps)
DEFAULT(usual_load,
        point->burst
            ? DECIMAL_ONE
            : DECIMAL_ONE / (sends_flows(job_traffic(point, job_of_key(key))) ? 10 : 5) * 2)
DEFAULT(as_in_phase_before,
        point_setting(point, key_in_phase(key_in_first_phase(key), phase_of_key(key) - 1)))
DEFAULT(as_declared, user_key_in(point, key) ? user_key_in(point, key)->usual : 0)

static inline int64_t usual_cycles(const Point *point, size_t key) {
    (void)key;
    if (!finds_own_warmup(point)) {
        return USUAL_CYCLES;
    }
    return first_job_that(point, sends_flows) < MAX_JOBS
               ? point->warmup_limit
               : (int64_t)max_u64(USUAL_CYCLES,
                                  USUAL_CREDIT_PERIODS * (uint64_t)credit_period(point));
}

static inline uint64_t stretched_limit(const Point *point, uint64_t cycles) {
    const double stretched = (double)cycles * message_stretch(point);
    return stretched < (double)MAX_RUN_CYCLES ? (uint64_t)stretched : MAX_RUN_CYCLES;
}

static inline int64_t usual_max_cycles(const Point *point, size_t key) {
    (void)key;
    uint64_t most = point->burst ? stretched_limit(point, 10000000) : 0;
    for (unsigned job = 0; job < job_count(point); job++) {
        const uint32_t traffic = job_traffic(point, job);
        const JobKeys *keys = job_keys(point, job);
        if (traffic == TRAFFIC_TRACE) {
            most =
                max_u64(most, trace_time_limit(shaped_trace(point, keys), keys, point->phit_bytes,
                                               cycle_gbps(point), message_stretch(point)));
        } else if (job_has_end(point, job)) {
            most = max_u64(most, stretched_limit(point, job_time_limit(traffic, keys)));
        }
    }
    return most == 0 ? (int64_t)stretched_limit(point, 10000000000)
                     : (int64_t)min_u64(most, MAX_RUN_CYCLES);
}

#define POINT_TEST(name, expression)                          \
    static inline bool name(const Point *point, size_t key) { \
        (void)key;                                            \
        return expression;                                    \
    }

POINT_TEST(run_ends_by_itself, has_last_packet(point))
POINT_TEST(run_is_steady, !has_last_packet(point))
POINT_TEST(has_auto_warmup, finds_own_warmup(point))
POINT_TEST(has_messages, first_job_that(point, sends_messages) < MAX_JOBS)
POINT_TEST(has_link_scale, is_scaled(point) || has_messages(point, key))
POINT_TEST(has_hotspot, first_job_that(point, is_hotspot_traffic) < MAX_JOBS)
POINT_TEST(is_weighted_job,
           point->priority_service == SERVICE_WEIGHTED && job_of_key(key) < job_count(point))
POINT_TEST(is_declared, user_key_in(point, key) != NULL)
POINT_TEST(is_routed, takes_routing(point))
POINT_TEST(is_damaged, has_failures(point))
POINT_TEST(has_load, is_endless(job_traffic(point, job_of_key(key))))

#define TEST(name, expression)               \
    static inline bool name(int64_t value) { \
        return expression;                   \
    }

TEST(is_not_zero, value != 0)
TEST(is_wormhole, value == FLOW_CONTROL_WORMHOLE)
TEST(is_job, value != TRAFFIC_NONE)
TEST(is_finite, traffic_ends((uint32_t)value))
TEST(has_ranks, is_job(value) && (nodes_key_of((uint32_t)value) == JOB_KEY(ranks) ||
                                  heeds_ranks((uint32_t)value)))

#undef DEFAULT
#undef POINT_TEST
#undef TEST

#endif
