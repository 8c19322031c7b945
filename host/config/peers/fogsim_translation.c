#include "host/config/peers/fogsim.h"

#include <string.h>

static void translate_network(Translation *translation) {
    static const PeerWord WIRINGS[] = {{"0", "consecutive", NULL}, {"1", "palmtree", NULL}, {0}};
    peer_copy(translation, "H", "h");
    peer_copy(translation, "P", "p");
    peer_copy(translation, "A", "a");
    peer_set(translation, "PalmTreeConfiguration", "wiring",
             peer_choose(translation, "PalmTreeConfiguration", WIRINGS));
    peer_copy(translation, "LocalLinkTransmissionDelay", "local_latency");
    peer_copy(translation, "GlobalLinkTransmissionDelay", "global_latency");
}

static void translate_arbiters(Translation *translation) {
    static const PeerWord ARBITERS[] = {{"LRS", "lrs", NULL},
                                        {"PrioLRS", "lrs", NULL},
                                        {"RR", "round_robin", NULL},
                                        {"PrioRR", "round_robin", NULL},
                                        {"AGE", "oldest_first", NULL},
                                        {"PrioAGE", "oldest_first", NULL},
                                        {0}};
    const bool is_old = peer_gives(translation, "TransitPriority"); // It overrides OutputArbiter.
    const char *source = is_old ? "TransitPriority" : "OutputArbiter";
    const char *arbiter = is_old ? "lrs" : peer_choose(translation, source, ARBITERS);
    const bool has_priority = is_old ? peer_is(translation, source, "1")
                                     : strncmp(peer_word(translation, source), "Prio", 4) == 0;
    peer_set(translation, source, "arbiter", arbiter);
    peer_set(translation, source, "transit_priority", has_priority ? "yes" : "no");
    if (strcmp(peer_choose(translation, "InputArbiter", ARBITERS), arbiter) != 0) {
        peer_approximate(translation, "InputArbiter", "inputs choose as outputs do, by %s",
                         arbiter);
    }
    peer_copy(translation, "ArbiterIterations", "allocator_iterations");
}

static void translate_router(Translation *translation) {
    static const PeerWord SWITCHES[] = {{"BASE_SW", "", NULL}, {"IOQ_SW", "queued", NULL}, {0}};
    static const PeerWord USAGES[] = {{"BASE", "fixed", NULL}, {"FLEXIBLE", "flex", NULL}, {0}};
    peer_copy(translation, "PacketSize", "packet_phits");
    if (peer_integer(translation, "FlitSize") != peer_integer(translation, "PacketSize")) {
        peer_set(translation, "FlitSize", "flow_control", "wormhole");
        peer_copy(translation, "FlitSize", "flit_phits");
    }
    peer_copy(translation, "LocalLinkChannels", "local_vcs");
    peer_copy(translation, "GlobalChannels", "global_vcs");
    peer_copy(translation, "InjectionChannels", "injection_vcs");
    peer_copy(translation, "LocalQueueLength", "local_buffer");
    peer_copy(translation, "GlobalQueueLength", "global_buffer");
    peer_copy(translation, "InjectionQueueLength", "injection_buffer");
    peer_set(translation, "VcUsage", "vc_choice", peer_choose(translation, "VcUsage", USAGES));
    if (peer_is(translation, "VcUsage", "FLEXIBLE") &&
        !peer_is(translation, "VcAllocation", "LOWEST_OCCUPANCY")) {
        peer_approximate(translation, "VcAllocation", "a packet takes the emptiest VC");
    }
    if (*peer_choose(translation, "Switch", SWITCHES)) {
        peer_copy(translation, "XbarDelay", "router_delay");
        peer_copy(translation, "InternalSpeedup", "internal_speedup");
        peer_copy(translation, "OutQueueLength", "output_buffer");
    }
    translate_arbiters(translation);
}

static void translate_detection(Translation *translation) {
    static const PeerWord DETECTIONS[] = {
        {"PER_VC", "", NULL}, {"PER_PORT", "", "Anax weighs the VC that a packet would take"}, {0}};
    peer_choose(translation, "CongestionDetection", DETECTIONS);
}

static void translate_acor(Translation *translation) {
    static const PeerWord LEVELS[] = {{"PACKETCGCSRS", "all", NULL},
                                      {"PACKETCSRS", "no_first", NULL},
                                      {"PACKETCGRS", "no_second", NULL},
                                      {"SWITCHCGCSRS", "all", NULL},
                                      {"SWITCHCSRS", "no_first", NULL},
                                      {"SWITCHCGRS", "no_second", NULL},
                                      {0}};
    static const PeerWord TYPES[] = {{"SRCEXC_RECOMP", "", NULL}, {0}};
    static const char STATE[] = "acorStateManagement";
    peer_choose(translation, "ValiantType", TYPES);
    peer_set(translation, STATE, "acor_levels", peer_choose(translation, STATE, LEVELS));
    const bool is_routers = *peer_word(translation, STATE) == 'S';
    peer_set(translation, STATE, "acor_state", is_routers ? "router" : "packet");
    if (is_routers) {
        peer_copy(translation, "acorHystCycles", "acor_period");
        peer_copy(translation, "acorInc1Packets", "acor_rise");
        peer_copy(translation, "acorDec1Packets", "acor_fall");
    }
    if (peer_is(translation, STATE, "SWITCHCGCSRS")) {
        peer_copy(translation, "acorInc2Packets", "acor_rise2");
        peer_copy(translation, "acorDec2Packets", "acor_fall2");
    }
}

static void translate_misrouting(Translation *translation) {
    static const PeerWord TRIGGERS[] = {{"CGA", "", NULL}, {0}};
    static const PeerWord POLICIES[] = {{"MM_L", "mm+l", NULL}, {"MM", "mm", NULL},
                                        {"CRG_L", "crg", NULL}, {"RRG_L", "rrg", NULL},
                                        {"NRG_L", "nrg", NULL}, {0}};
    peer_choose(translation, "MisroutingTrigger", TRIGGERS);
    translate_detection(translation);
    peer_set(translation, "GlobalMisroutingPolicy", "misrouting",
             peer_choose(translation, "GlobalMisroutingPolicy", POLICIES));
    peer_scale(translation, "PercentGlobalThreshold", "misroute_threshold", 1, 100);
    peer_scale(translation, "ThMin", "misroute_floor", 1, 100);
    if (!peer_is(translation, "PercentLocalThreshold",
                 peer_word(translation, "PercentGlobalThreshold"))) {
        peer_approximate(translation, "PercentLocalThreshold",
                         "PercentGlobalThreshold holds for local detours too");
    }
}

static void translate_routing(Translation *translation) {
    static const char IN_GROUP[] = "in Anax, traffic within a group leaves it on its detour too";
    static const char LENGTHS[] = "Anax weighs queues by the true lengths of the paths";
    static const PeerWord ROUTINGS[] = {
        {"MIN", "min", NULL},
        {"VAL", "valiant", IN_GROUP},
        {"VAL_ANY", "valiant_router", IN_GROUP},
        {"UGAL", "ugal", LENGTHS},
        {"PB", "pb", LENGTHS},
        {"OLM", "olm", "Anax chooses among all open detours, where FOGSim tries one"},
        {"RLM", "rlm", "Anax bars pairs of local hops as published, and FOGSim 2021 does not"},
        {"ACOR", "acor", NULL},
        {"PB_ACOR", "pb_acor", NULL},
        {0}};
    static const PeerWord VALIANT_TYPES[] = {{"SRCEXC", "", NULL}, {0}};
    const char *routing = peer_choose(translation, "routing", ROUTINGS);
    peer_set(translation, "routing", "routing", routing);
    if (strstr(routing, "valiant")) {
        peer_choose(translation, "ValiantType", VALIANT_TYPES);
    }
    if (strstr(routing, "pb") || strstr(routing, "ugal")) {
        peer_copy(translation, "ugal_local_threshold", "ugal_threshold");
    }
    if (strstr(routing, "pb")) {
        translate_detection(translation);
        peer_scale(translation, "piggybacking_coef", "pb_factor", 1, 100);
        peer_copy(translation, "ugal_global_threshold", "pb_threshold");
    }
    if (strstr(routing, "acor")) {
        translate_acor(translation);
    }
    if (strcmp(routing, "olm") == 0 || strcmp(routing, "rlm") == 0) {
        translate_misrouting(translation);
    }
}

static void translate_mix(Translation *translation) {
    if (peer_integer(translation, "randomTrafficPercent") != 0) {
        peer_refuse(translation, "randomTrafficPercent", "Anax's mix has no uniform part");
    }
    if (peer_integer(translation, "AdvTrafficLocalDistance") != 1) {
        peer_refuse(translation, "AdvTrafficLocalDistance", "Anax's mix goes to the next router");
    }
    if (peer_integer(translation, "localAdvTrafficPercent") +
            peer_integer(translation, "globalAdvTrafficPercent") !=
        100) {
        peer_refuse(translation, "globalAdvTrafficPercent", "the percentages must add up to 100");
    }
    peer_scale(translation, "globalAdvTrafficPercent", "global_share", 1, 100);
}

static void translate_traffic(Translation *translation) {
    static const char ANY_NODE[] = "packets go to any node of the group or router";
    static const PeerWord PATTERNS[] = {
        {"UN", "uniform", NULL},
        {"ADV_RANDOM_NODE", "adv_global", NULL},
        {"ADV", "adv_global", ANY_NODE},
        {"ADV_LOCAL", "adv_local", ANY_NODE},
        {"ADVc", "adv_consecutive", NULL},
        {"MIX", "adv_mix", ANY_NODE},
        {"RANDOMPERMUTATION", "random_permutation", "Anax draws a permutation of its own"},
        {0}};
    const char *pattern = peer_choose(translation, "Traffic", PATTERNS);
    peer_set(translation, "Traffic", "traffic", pattern);
    if (strcmp(pattern, "adv_global") == 0 || strcmp(pattern, "adv_mix") == 0) {
        peer_copy(translation, "AdvTrafficDistance", "adv_offset");
    }
    if (strcmp(pattern, "adv_local") == 0) {
        peer_copy(translation, "AdvTrafficLocalDistance", "adv_offset");
    }
    if (strcmp(pattern, "adv_mix") == 0) {
        translate_mix(translation);
    }
    if (peer_gives(translation, "Probability") || !translation->overrides->settings[KEY(load)]) {
        peer_scale(translation, "Probability", "load", 1, 100);
    }
}

void fogsim_translate(Translation *translation) {
    translate_network(translation);
    translate_routing(translation);
    translate_router(translation);
    translate_traffic(translation);
    peer_copy(translation, peer_gives(translation, "WarmupCycles") ? "WarmupCycles" : "MaxCycles",
              "warmup");
    peer_copy(translation, "MaxCycles", "cycles");
    peer_scale(translation, "Seed", "seed", 1, 1);
}
