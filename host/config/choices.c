#include "host/config/choices.h"

#include "generated/module_list.h"
#include "kernels/state/choices.h"
#include "workloads/list/application.h"
#include "workloads/list/source.h"

_Static_assert(ROUTING_COUNT <= 64 && TRAFFIC_NONE < 64, "sets of choices are kept in a word");

static const char *const NO_YES_NAMES[] = {"no", "yes"};
const Choices NO_YES_CHOICES = CHOICES(NO_YES_NAMES, NULL);

static const char *const FLOW_CONTROL_NAMES[] = {
    [FLOW_CONTROL_VCT] = "vct", [FLOW_CONTROL_WORMHOLE] = "wormhole"};
static const char *const FLOW_CONTROL_MEANINGS[] = {
    [FLOW_CONTROL_VCT] =
        "Virtual cut-through: a packet advances when the next buffer has room for all of it.",
    [FLOW_CONTROL_WORMHOLE] =
        "A flit advances when the next buffer has room for it. A packet holds each VC from its first flit to its last.",
};
const Choices FLOW_CONTROL_CHOICES = CHOICES(FLOW_CONTROL_NAMES, FLOW_CONTROL_MEANINGS);

static const char *const ARBITER_NAMES[] = {
    [ARBITER_LEAST_RECENTLY_SERVED] = "lrs",
    [ARBITER_ROUND_ROBIN] = "round_robin",
    [ARBITER_OLDEST_FIRST] = "oldest_first",
    [ARBITER_ISLIP] = "islip",
};
static const char *const ARBITER_MEANINGS[] = {
    [ARBITER_LEAST_RECENTLY_SERVED] = "The least recently served request wins.",
    [ARBITER_ROUND_ROBIN] = "The first request after the last winner wins.",
    [ARBITER_OLDEST_FIRST] = "The packet that was created first wins.",
    [ARBITER_ISLIP] =
        "An input requests every output that it can, and outputs and inputs choose in turn.",
};
const Choices ARBITER_CHOICES = CHOICES(ARBITER_NAMES, ARBITER_MEANINGS);

static const char *const LAST_PACKET_NAMES[] = {
    [LAST_PACKET_FULL] = "full", [LAST_PACKET_SHORT] = "short"};
static const char *const LAST_PACKET_MEANINGS[] = {
    [LAST_PACKET_FULL] = "Padded to packet_phits.",
    [LAST_PACKET_SHORT] = "Only the phits of its header and its payload.",
};
const Choices LAST_PACKET_CHOICES = CHOICES(LAST_PACKET_NAMES, LAST_PACKET_MEANINGS);

static const char *const SERVICE_NAMES[] = {
    [SERVICE_STRICT] = "strict", [SERVICE_WEIGHTED] = "weighted"};
static const char *const SERVICE_MEANINGS[] = {
    [SERVICE_STRICT] = "The higher priority always goes first.",
    [SERVICE_WEIGHTED] = "Each priority gets its jobs' priority_weight of a full output.",
};
const Choices PRIORITY_SERVICE_CHOICES = CHOICES(SERVICE_NAMES, SERVICE_MEANINGS);

#define TRAFFIC_NAME(word, meaning) word,
#define TRAFFIC_MEANING(word, meaning) meaning,
static const char *const TRAFFIC_NAMES[] = {TRAFFIC_CHOICE_ROWS(TRAFFIC_NAME) "none"};
static const char *const TRAFFIC_MEANINGS[] = {TRAFFIC_CHOICE_ROWS(TRAFFIC_MEANING)};
const Choices TRAFFIC_CHOICES = {TRAFFIC_COUNT, TRAFFIC_NAMES, TRAFFIC_MEANINGS};
const Choices PATTERN_CHOICES = {PATTERN_COUNT, TRAFFIC_NAMES, NULL};
const Choices JOB_TRAFFIC_CHOICES = CHOICES(TRAFFIC_NAMES, NULL);

static const char *const RANK_PLACEMENT_NAMES[] = {
    [RANKS_CONSECUTIVE] = "consecutive",
    [RANKS_RANDOM] = "random",
    [RANKS_BY_ROUTER] = "router",
    [RANKS_BY_GROUP] = "group",
    [RANKS_IN_RANDOM_GROUPS] = "random_groups",
};
static const char *const RANK_PLACEMENT_MEANINGS[] = {
    [RANKS_CONSECUTIVE] = "In the order of their numbers.",
    [RANKS_RANDOM] = "In an order drawn from the seed.",
    [RANKS_BY_ROUTER] = "One on each router in turn, and then a second.",
    [RANKS_BY_GROUP] = "One in each group or pod in turn, and then a second.",
    [RANKS_IN_RANDOM_GROUPS] = "Whole servers, groups or pods, in an order drawn from the seed.",
};
const Choices RANK_PLACEMENT_CHOICES = CHOICES(RANK_PLACEMENT_NAMES, RANK_PLACEMENT_MEANINGS);
