// The keys and the syntax of FOGSim's release of 2021, its commit dcdd75f.
#include "host/config/peers/fogsim.h"

#include "core/error.h"
#include "host/config/peers/key_rows.h"
#include "host/formats/text.h"

#include <string.h>

static const char NO_RESTRICTION[] = "a packet may leave any minimal global link, congested or not";

static const PeerKey FOGSIM_KEYS[] = {
    // The network and the router.
    TAKEN("P", INTEGER, NULL),
    TAKEN("A", INTEGER, NULL),
    TAKEN("H", INTEGER, NULL),
    TAKEN("PalmTreeConfiguration", INTEGER, NULL),
    TAKEN("PacketSize", INTEGER, NULL),
    TAKEN("FlitSize", INTEGER, NULL),
    TAKEN("InjectionQueueLength", INTEGER, NULL),
    TAKEN("LocalQueueLength", INTEGER, NULL),
    TAKEN("GlobalQueueLength", INTEGER, NULL),
    TAKEN("OutQueueLength", INTEGER, NULL),
    TAKEN("LocalLinkTransmissionDelay", INTEGER, NULL),
    TAKEN("GlobalLinkTransmissionDelay", INTEGER, NULL),
    TAKEN("LocalLinkChannels", INTEGER, NULL),
    TAKEN("GlobalChannels", INTEGER, NULL),
    TAKEN("InjectionChannels", INTEGER, NULL),
    TAKEN("ArbiterIterations", INTEGER, NULL),
    TAKEN("XbarDelay", INTEGER, NULL),
    TAKEN("TransitPriority", INTEGER, NULL),
    TAKEN("InternalSpeedup", DECIMAL, "1"),
    TAKEN("Switch", WORD, "BASE_SW"),
    TAKEN("InputArbiter", WORD, "LRS"),
    TAKEN("OutputArbiter", WORD, "PrioLRS"),
    TAKEN("VcUsage", WORD, "BASE"),
    TAKEN("VcAllocation", WORD, "LOWEST_OCCUPANCY"),
    APPROXIMATED("VcInjectionPolicy", WORD, "DEST", "the destination decides the injection VC"),
    FIXED("InjectionDelay", INTEGER, "1", "a node's link takes one cycle in Anax"),
    FIXED("Buffer", WORD, "SEPARATED", "Anax's VCs share no room"),
    FIXED("CosLevels", INTEGER, "1", "Anax's priorities belong to jobs"),
    FIXED("NumberSegregatedTrafficFlows", INTEGER, "1", "an output has one queue in Anax"),
    FIXED("CrossbarPortsPerInPort", INTEGER, "1", "Anax has its own key input_speedup"),
    FIXED("CongestionManagement", WORD, "none", "Anax has its own key congestion"),
    DORMANT("IssueParallelReqs"),
    DORMANT("ReservedBufferLocal"),
    DORMANT("ReservedBufferGlobal"),
    DORMANT("LocalResChannels"),
    DORMANT("GlobalResChannels"),
    DORMANT("QCNCNMsPercent"),
    DORMANT("QCNG0Transient"),
    DORMANT("QCNQueueLength"),
    DORMANT("QCNSW_IMPLEMENTATION"),
    DORMANT("QCNSW_POLICY"),
    DORMANT("QCNSamplingInterval"),
    DORMANT("QCNThreshold1"),
    DORMANT("QCNThreshold2"),
    DORMANT("QCN_BC_LIMIT"),
    DORMANT("QCN_GD"),
    DORMANT("QCN_MIN_RATE"),
    DORMANT("QCN_Q_EQ"),
    DORMANT("QCN_R_AI"),
    DORMANT("QCN_W"),

    // The routing.
    TAKEN("routing", WORD, NULL),
    TAKEN("ValiantType", WORD, "SRCEXC"),
    TAKEN("CongestionDetection", WORD, NULL),
    TAKEN("MisroutingTrigger", WORD, NULL),
    TAKEN("GlobalMisroutingPolicy", WORD, "MM_L"),
    TAKEN("acorStateManagement", WORD, NULL),
    TAKEN("piggybacking_coef", INTEGER, NULL),
    TAKEN("ugal_global_threshold", INTEGER, "5"),
    TAKEN("ugal_local_threshold", INTEGER, "0"),
    TAKEN("PercentLocalThreshold", INTEGER, NULL),
    TAKEN("PercentGlobalThreshold", INTEGER, NULL),
    TAKEN("ThMin", INTEGER, NULL),
    TAKEN("acorHystCycles", INTEGER, NULL),
    TAKEN("acorInc1Packets", INTEGER, NULL),
    TAKEN("acorDec1Packets", INTEGER, NULL),
    TAKEN("acorInc2Packets", INTEGER, NULL),
    TAKEN("acorDec2Packets", INTEGER, NULL),
    APPROXIMATED("VcMisroutingCongestedRestrictionCoefPercent", INTEGER, "0", NO_RESTRICTION),
    APPROXIMATED("VcMisroutingCongestedRestrictionThreshold", INTEGER, "0", NO_RESTRICTION),
    FIXED("deadlock_avoidance", WORD, "DALLY", "Anax has its own keys for OFAR's escape"),
    FIXED("ResetValNode", INTEGER, "0", "only ACOR draws its detours again in Anax"),
    FIXED("forceMisrouting", INTEGER, "0", "Anax forces no detours in transit"),
    FIXED("try_just_escape", INTEGER, "0", "Anax has its own keys for OFAR's escape"),
    DORMANT("ValiantMisroutingDestination"),
    DORMANT("ContentionThreshold"),
    DORMANT("ContentionLocalThreshold"),
    DORMANT("ContentionGlobalThreshold"),
    DORMANT("FilteredContentionCoefficient"),
    DORMANT("increaseContentionAtHeader"),
    DORMANT("MisrouteFactor"),
    DORMANT("MisrouteTh"),
    DORMANT("WindowSize"),
    DORMANT("OFAR_misrouting_local"),
    DORMANT("RestrictLocalCycles"),
    DORMANT("RingInjectionBubble"),
    DORMANT("rings"),
    DORMANT("ringDirs"),
    DORMANT("onlyRing2"),
    DORMANT("channels_ring"),
    DORMANT("channels_tree"),
    DORMANT("forbid_from_injQueues_to_ring"),
    DORMANT("baseCongestionControl_bub"),
    DORMANT("escapeCongestion_th"),

    // The traffic and the run.
    TAKEN("Traffic", WORD, NULL),
    TAKEN("Probability", DECIMAL, NULL),
    TAKEN("AdvTrafficDistance", INTEGER, NULL),
    TAKEN("AdvTrafficLocalDistance", INTEGER, NULL),
    TAKEN("randomTrafficPercent", INTEGER, NULL),
    TAKEN("localAdvTrafficPercent", INTEGER, NULL),
    TAKEN("globalAdvTrafficPercent", INTEGER, NULL),
    TAKEN("MaxCycles", INTEGER, NULL),
    TAKEN("WarmupCycles", INTEGER, NULL),
    TAKEN("Seed", INTEGER, "1"),
    DORMANT("HotspotNode"),
    DORMANT("PercentTrafficToCongest"),
    DORMANT("PercentNodesIntoRegion"),
    DORMANT("MaxPetitionsOnFlight"),
    DORMANT("avgBurstLength"),
    DORMANT("burstLength"),
    DORMANT("burstTrafficAdvDist1"),
    DORMANT("burstTrafficAdvDist2"),
    DORMANT("burstTrafficAdvDist3"),
    DORMANT("burstTrafficType1"),
    DORMANT("burstTrafficType2"),
    DORMANT("burstTrafficType3"),
    DORMANT("burstTrafficTypePercent1"),
    DORMANT("burstTrafficTypePercent2"),
    DORMANT("burstTrafficTypePercent3"),
    DORMANT("phases"),
    DORMANT("random_all-to-all"),
    DORMANT("transientTrafficCycle"),
    DORMANT("transientTrafficFirstPattern"),
    DORMANT("transientTrafficFirstProbability"),
    DORMANT("transientTrafficNextDist"),
    DORMANT("transientTrafficSecondPattern"),
    DORMANT("transientTrafficSecondProbability"),
    DORMANT("GraphCapModFactor"),
    DORMANT("GraphCoalescingSize"),
    DORMANT("GraphEdgefactor"),
    DORMANT("GraphInstances"),
    DORMANT("GraphMaxLevels"),
    DORMANT("GraphNodesCapMod"),
    DORMANT("GraphProcesses"),
    DORMANT("GraphQueryTime"),
    DORMANT("GraphRootDegree"),
    DORMANT("GraphScale"),
    DORMANT("TraceDistribution"),
    DORMANT("TraceMap"),
    DORMANT("numTraces"),
    DORMANT("trcFile"),
    DORMANT("pcfFile"),
    DORMANT("trace_copies"),
    DORMANT("trace_distribution"),
    DORMANT("trace_nodes"),
    DORMANT("cpu_speed"),
    DORMANT("cutmpi"),
    DORMANT("op_per_cycle"),
    DORMANT("phit_size"),
    OUTPUT("OutputFileName"),
    OUTPUT("PrintCycles"),
    OUTPUT("PrintHists"),
    OUTPUT("VerboseCycles"),
    OUTPUT("VerboseSwitches"),
    OUTPUT("trackTempStats"),
    OUTPUT("transientRecordCycles"),
    OUTPUT("transientRecordPrevCycles"),
};

_Static_assert(sizeof FOGSIM_KEYS / sizeof *FOGSIM_KEYS <= MAX_PEER_KEYS, "too many keys");

// The release of 2014 has other keys. Every file of it has this one.
static const char OLD_KEY[] = "dP";

// An INI file may have a series called CONFIG, but none of these keys.
static bool claims(const char *text) {
    for (const char *line = strstr(text, "[CONFIG]"); line; line = strchr(line, '\n')) {
        line += strspn(line, " \t\n");
        const size_t length = strcspn(line, " \t\n=");
        if (is_only_peers_key(&FOGSIM_PEER, line, length) ||
            (length == strlen(OLD_KEY) && strncmp(line, OLD_KEY, length) == 0)) {
            return true;
        }
    }
    return false;
}

// FOGSim ignores an unknown key. One that differs only in letter case was surely meant to count.
static AnaxStatus read_unknown(PeerFile *file, const char *origin, const char *name,
                               AnaxError *error) {
    if (strcmp(name, OLD_KEY) == 0) {
        return FAIL(error, ANAX_BAD_INPUT,
                    "%s: %s is a key of FOGSim 2014; Anax reads the files of its release of 2021",
                    origin, name);
    }
    const char *nearest = peer_nearest_key(file->peer, name);
    if (nearest && equal_ignoring_case(name, nearest)) {
        return FAIL(error, ANAX_BAD_INPUT, "%s: FOGSim would ignore %s; did you mean %s?", origin,
                    name, nearest);
    }
    Text list = {file->strangers, sizeof file->strangers, strlen(file->strangers)};
    text_add(&list, "%s%.40s (line %s%s%s)", list.length ? ", " : "", name,
             strrchr(origin, ':') + 1, nearest ? ", perhaps " : "", nearest ? nearest : "");
    return ANAX_OK;
}

static AnaxStatus read_line(PeerFile *file, size_t number, char *line, AnaxError *error) {
    char origin[ORIGIN_BYTES];
    origin_format(origin, file->path, number);
    if (*line == '[') {
        return FAIL(error, ANAX_BAD_INPUT,
                    "%s: Anax reads one section of a FOGSim file, [CONFIG], and not %.80s", origin,
                    line);
    }
    char *sign = strchr(line, '=');
    if (!sign || sign == line) {
        return FAIL(error, ANAX_BAD_INPUT,
                    "%s: \"%.80s\" is not FOGSim's Key=value; start a title or a comment with #",
                    origin, line);
    }
    *sign = '\0';
    const char *name = trim_blanks(line);
    const size_t key = peer_key_index(file->peer, name, strlen(name));
    return key < file->peer->key_count
               ? peer_file_state(file, key, number, trim_blanks(sign + 1), error)
               : read_unknown(file, origin, name, error);
}

static AnaxStatus read_lines(PeerFile *file, char *text, AnaxError *error) {
    AnaxStatus status = ANAX_OK;
    bool has_begun = false;
    for (size_t number = 1; text && status == ANAX_OK; number++) {
        char *line = strsep(&text, "\n");
        line = trim_blanks(strsep(&line, "#"));
        if (!has_begun && strcmp(line, "[CONFIG]") == 0) {
            has_begun = true;
        } else if (*line) {
            status = read_line(file, number, line, error);
        }
    }
    return status;
}

const PeerFormat FOGSIM_PEER = {.name = "FOGSim",
                                .keys = FOGSIM_KEYS,
                                .key_count = sizeof FOGSIM_KEYS / sizeof *FOGSIM_KEYS,
                                .claims = claims,
                                .read = read_lines,
                                .translate = fogsim_translate};
