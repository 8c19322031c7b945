// Turns the workloads' KEY rows into functions, and into rows of the key table for each job and
// phase.
#ifndef ANAX_HOST_CONFIG_WORKLOAD_KEYS_H
#define ANAX_HOST_CONFIG_WORKLOAD_KEYS_H

#include "host/config/dimensions.h"
#include "host/config/module_keys.h"
#include "host/config/node_list.h"
#include "host/formats/nets/net_file.h"
#include "workloads/list/application.h"
#include "workloads/list/source.h"

// Rows are those of module_keys.h. ALWAYS is whenever the traffic is one of the file's words, and
// WHEN_JOB(selector, test of `traffic` and `keys`, the same in words) may look at several keys.
#define VALUE_TEST_ALWAYS is_among((uint32_t)value, owners)
#define VALUE_TEST_WHEN(selector, test) test
#define VALUE_TEST_WHEN_JOB(selector, test, words) false
#define JOB_TEST_ALWAYS false
#define JOB_TEST_WHEN(selector, test) false
#define JOB_TEST_WHEN_JOB(selector, test, words) test
#define ASKS_JOB_ALWAYS false
#define ASKS_JOB_WHEN(selector, test) false
#define ASKS_JOB_WHEN_JOB(selector, test, words) true
#define CONDITION_ALWAYS .selector = OWN_KEY(traffic)
#define CONDITION_WHEN(field, test) .selector = OWN_KEY(field)
#define CONDITION_WHEN_JOB(field, test, text) .selector = OWN_KEY(field), .words = (text)

#define ABOVE_ZERO 1
#define BYTES_FROM(least) INTEGER_IN(least, MAX_MESSAGE_BYTES), .unit = BYTES_UNIT
#define TEXT_AS(text_form) .type = TYPE_TEXT, .form = &(text_form)

static inline const TrafficKeys *traffic_keys_around(const Point *point, size_t key) {
    return phase_of_key(key) ? phase_keys(point, phase_of_key(key))
                             : job_pattern(point, job_of_key(key));
}

static inline const JobKeys *job_keys_around(const Point *point, size_t key) {
    return job_keys(point, job_of_key(key));
}

#define OWN_KEY_FUNCTIONS(field, keys_around, value_test, job_test, usual)                  \
    static inline bool field##_applies(int64_t value UNUSED) {                              \
        const uint64_t owners UNUSED = OWNERS_OF_##field;                                   \
        return value_test;                                                                  \
    }                                                                                       \
    static inline bool field##_applies_in(const Point *point, size_t key) {                 \
        __typeof__(*keys_around(point, key)) *keys UNUSED = keys_around(point, key);        \
        const uint32_t traffic UNUSED = (uint32_t)traffic_keys_around(point, key)->traffic; \
        return job_test;                                                                    \
    }                                                                                       \
    static inline int64_t field##_default(const Point *point, size_t key) {                 \
        __typeof__(*keys_around(point, key)) *keys UNUSED = keys_around(point, key);        \
        const uint32_t traffic UNUSED = (uint32_t)traffic_keys_around(point, key)->traffic; \
        return usual;                                                                       \
    }
#define PATTERN_KEY_FUNCTIONS(field, when, usual, ...) \
    OWN_KEY_FUNCTIONS(field, traffic_keys_around, VALUE_TEST_##when, JOB_TEST_##when, VALUE_##usual)
#define MESSAGE_KEY_FUNCTIONS(field, when, usual, ...) \
    OWN_KEY_FUNCTIONS(field, job_keys_around, VALUE_TEST_##when, JOB_TEST_##when, VALUE_##usual)
PATTERN_KEY_ROWS(PATTERN_KEY_FUNCTIONS)
MESSAGE_KEY_ROWS(MESSAGE_KEY_FUNCTIONS)

typedef struct {
    TRAFFIC_FIELDS;
    JOB_FIELDS
} AllJobKeys;

// As key_in_job and key_in_phase, but constant.
#define PLACE_OF(field) (offsetof(AllJobKeys, field) / sizeof(int64_t))
#define KEY_OF_JOB(job, field)                                                          \
    (PLACE_OF(field) + ((job) > 0 ? KEY(jobs) - KEYS_IN_JOB + (size_t)(job)*KEYS_IN_JOB \
                        : PLACE_OF(field) < TRAFFIC_KEY_COUNT                           \
                            ? KEY(traffic)                                              \
                            : KEY(first_job) - TRAFFIC_KEY_COUNT))
#define KEY_OF_PHASE(phase, field) (PLACE_OF(field) + KEY(traffic) + (size_t)(phase)*KEYS_IN_PHASE)

// The rows need PREFIX for their names, and OWN_KEY(field) as one of those two.
#define OWN_ROW(field, asks_job, selects, ...)                                                 \
    [OWN_KEY(field)] = {                                                                       \
        .name = PREFIX #field,                                                                 \
        .condition = &(const Condition){selects, .holds = (asks_job) ? NULL : field##_applies, \
                                        .holds_in = (asks_job) ? field##_applies_in : NULL},   \
        __VA_ARGS__},
#define JOB_ROW(field, when, usual, ...)                               \
    OWN_ROW(field, ASKS_JOB_##when, CONDITION_##when, DEFAULT_##usual, \
            .derived_default = IS_DERIVED_##usual ? field##_default : NULL, __VA_ARGS__)
#define PHASE_ROW(field, when, usual, ...) \
    OWN_ROW(field, ASKS_JOB_##when, CONDITION_##when, __VA_ARGS__, AS_BEFORE(field))

#endif
