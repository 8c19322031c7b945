// UGAL-L: until it leaves its injection queue, a packet weighs its minimal path against its Valiant
// path.
#ifndef ANAX_KERNELS_ROUTING_UGAL_H
#define ANAX_KERNELS_ROUTING_UGAL_H

#include "kernels/routing/weighing.h"

// clang-format off
#define ugal_MEANING "Minimal or Valiant, chosen at the source router from its own queues."
#define ugal_VCS 3, 2
#define ugal_TRAITS (LIKE_UGAL | LACKS_LANDMARKS)
#define ugal_RULES NEEDS_OTHER_GROUP

#define ugal_KEYS(KEY) \
    KEY(ugal_threshold, WHEN(routing, routing_has(value, USES_UGAL_TEST)), USUALLY(0), \
        INTEGER_IN(-MAX_ROUTING_THRESHOLD, MAX_ROUTING_THRESHOLD), .unit = "flits", \
        .help = "A packet goes minimally while queue times hops on the minimal path is at most that on the detour plus this.")
// clang-format on

#define ugal_on_created draw_intermediate
#define ugal_on_skipped_vcs skipped_of_two
#define ugal_on_plan ugal_plan
#define ugal_on_choose ugal_choose

#endif
