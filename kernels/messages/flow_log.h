// A record of each flow that completes. The model never reads them.
//
// A trace's message has the place of its operation, so those are all recorded. The steps of its
// collectives and other messages go to a log of their destination, which keeps the first to arrive
// and counts the rest.
#ifndef ANAX_KERNELS_MESSAGES_FLOW_LOG_H
#define ANAX_KERNELS_MESSAGES_FLOW_LOG_H

#include "kernels/messages/observe_flows.h"

// clang-format off
#define flow_log_WANTED (point->flows && (features & HAS_MESSAGES))

#define flow_log_KEYS(KEY) \
    KEY(flows, ALWAYS, USUALLY(false), \
        NO_OR_YES, \
        .help = "Write each completed flow or message to flows.csv. Needs --out.") \
    KEY(flows_per_node, WHEN(flows, value != 0), \
        DERIVED((int64_t)divide_up(USUAL_FLOW_RECORDS, max_u64((uint64_t)node_count(point), 1)), "1048576 over the nodes"), \
        INTEGER_IN(1, MAX_FLOWS_PER_NODE), .unit = "flows", \
        .help = "The most flows to one node that flows.csv takes; flows_unrecorded counts the rest. Of a trace, only the messages of collectives have this limit.")

#define flow_log_COLUMNS(COLUMN) \
    COLUMN(flows_unrecorded, 0, "flows", "Completed flows that flows.csv lacks, because they were beyond flows_per_node.")

#define flow_log_WARNINGS(WARN) \
    WARN(point->flows && !is_used, KEY(flows), \
         "no job sends flows or messages, so flows.csv stays empty; drop it, or see histogram=yes for packets")

#define flow_log_IDLE_KEYS(IDLE) \
    IDLE(job_count(point) == 1 && point->traffic == TRAFFIC_TRACE && shaped_trace(point, &point->first_job)->seat_count == 0, KEY(flows_per_node), \
        "a trace is recorded whole")

#define flow_log_RESULT_WARNINGS(WARN) \
    WARN(columns->flows_unrecorded > 0, KEY(flows_per_node), \
         "flows.csv lacks %.0f flows that were beyond this limit; raise it", columns->flows_unrecorded)

#define flow_log_RECORDS \
    .tag = "flow\t", .file = "flows.csv", .key = KEY(flows), .needs_folder = true, \
    .columns = "job,source,destination,bytes,start_ns,fct_ns,slowdown,source_node,destination_node,ideal_ns,port"

#define flow_log_READS(READ) READ(flows_per_node, per_node)
// clang-format on

enum {
    USUAL_FLOW_RECORDS = 1 << 20,
    MAX_FLOWS_PER_NODE = 1 << 24
};

typedef struct {
    uint64_t arrivals_offset; // A count for each node.
    uint64_t records_offset, record_count;
    uint64_t first_of_trace[MAX_JOBS]; // These follow the nodes' logs.
    uint32_t per_node;
} flow_log_Settings;

typedef struct {
    uint64_t bytes, started, cycles, unloaded_cycles;
    uint32_t job; // From 1; zero for a place that is not filled.
    uint32_t source, destination, source_node, destination_node;
} FlowRecord;

// The view comes by value, so that the caller's can stay in registers.
RARE_MODEL_FN void log_flow(Router view, uint32_t source, uint32_t port, uint32_t place) {
    const flow_log_Settings *own = SETTINGS(&view, flow_log);
    const Slot *slot = slot_named(&view, slot_name(&view, source, place));
    const Message *message = &slot->message;
    const Member sender = sender_of_slot(&view, source, place);
    const uint32_t node = terminal_at(&view, port), number = sender.job;
    const Job *job = job_at(&view, number);
    if (!counts_as_flow(&view, job, message)) {
        return;
    }
    FlowRecord *record = (FlowRecord *)(view.arena + own->records_offset);
    const Trace *trace = &JOB_SETTINGS(job, trace)->trace;
    const bool is_traced = job->traffic == TRAFFIC_TRACE;
    if (is_traced && message->tag < TAG_STEP) {
        record += own->first_of_trace[number] + message->payload;
        record->source = trace->owners[message->payload];
        record->destination = (uint32_t)trace->ops[message->payload].peer;
    } else {
        const uint64_t earlier = ((uint64_t *)(view.arena + own->arrivals_offset))[node]++;
        if (earlier >= own->per_node) {
            return;
        }
        record += (uint64_t)node * own->per_node + earlier;
        record->source = is_traced ? trace->owners[(uint32_t)message->payload] : sender.rank;
        record->destination = is_traced ? trace->seats[message->tag >> 32].rank : message->to;
    }
    record->bytes = message->bytes;
    record->started = message->started;
    record->cycles = slot->arrived_at - message->started;
    record->job = number + 1;
    record->unloaded_cycles = unloaded_cycles(&view, source, phits_for(job, message->bytes));
    record->source_node = source;
    record->destination_node = node;
}

// The part `messages` comes earlier in the list, and so has counted this packet.
MODEL_FN void flow_log_on_delivered(const Router *router, const Packet *packet, Hop hop,
                                    uint64_t latency UNUSED) {
    const uint32_t place = PACKET_BITS(router, packet, messages);
    if (place != 0) {
        const Slot *slot = slot_named(router, slot_name(router, packet->source, place - 1));
        if (slot->unarrived == 0) {
            log_flow(*router, packet->source, hop.port, place - 1);
        }
    }
}

#ifndef ANAX_DEVICE_CODE
static inline void flow_log_on_lay_out(Network *network, Room *room) {
    flow_log_Settings *own = SETTINGS_IN(network, flow_log);
    const uint64_t nodes = network->design.graph.terminals;
    own->record_count = 0;
    for (const Job *job = network->jobs; job < network->jobs + network->job_count; job++) {
        if (sends_messages(job->traffic) && (!job_trace(job) || job_trace(job)->seat_count != 0)) {
            own->record_count = nodes * own->per_node;
        }
    }
    for (uint32_t job = 0; job < network->job_count; job++) {
        const Trace *trace = job_trace(&network->jobs[job]);
        own->first_of_trace[job] = own->record_count;
        own->record_count += trace ? trace->op_count : 0;
    }
    own->arrivals_offset = claim_results(room, nodes * sizeof(uint64_t));
    own->records_offset = claim_results(room, own->record_count * sizeof(FlowRecord));
}

static inline void flow_log_on_measure(const Latencies *latencies, ModuleColumns *columns) {
    const Observed *run = latencies->run;
    const flow_log_Settings *own = SETTINGS_IN(run->network, flow_log);
    const uint64_t *arrivals = (const uint64_t *)(run->results + own->arrivals_offset);
    uint64_t unrecorded = 0;
    for (uint32_t node = 0; node < run->network->design.graph.terminals; node++) {
        unrecorded += arrivals[node] - min_u64(arrivals[node], own->per_node);
    }
    columns->flows_unrecorded = (double)unrecorded;
}

static inline void flow_log_on_record(const Observed *run, const RecordTable *table) {
    const Network *network = run->network;
    const flow_log_Settings *own = SETTINGS_IN(network, flow_log);
    const FlowRecord *first = (const FlowRecord *)(run->results + own->records_offset);
    const double nanoseconds = network->cycle_seconds * 1e9;
    for (const FlowRecord *flow = first; flow < first + own->record_count; flow++) {
        if (flow->job == 0) {
            continue;
        }
        // A flow list's numbers and clock are given as its file has them.
        const Trace *trace = job_trace(&network->jobs[flow->job - 1]);
        const TraceNotes *list = trace && trace->notes && trace->notes->flows ? trace->notes : NULL;
        const uint32_t *numbers = list ? list->node_numbers : NULL;
        const uint64_t op = (uint64_t)(flow - first) - own->first_of_trace[flow->job - 1];
        ADD_RECORD(
            table, COUNT_CELL(flow->job),
            COUNT_CELL(numbers ? numbers[flow->source] : flow->source),
            COUNT_CELL(numbers ? numbers[flow->destination] : flow->destination),
            COUNT_CELL(flow->bytes),
            FIGURE_CELL((double)flow->started * nanoseconds + (list ? list->idle_seconds * 1e9 : 0),
                        3),
            FIGURE_CELL((double)flow->cycles * nanoseconds, 3),
            FIGURE_CELL((double)flow->cycles / (double)flow->unloaded_cycles, 4),
            COUNT_CELL(flow->source_node), COUNT_CELL(flow->destination_node),
            FIGURE_CELL((double)flow->unloaded_cycles * nanoseconds, 3),
            list ? (RecordCell)COUNT_CELL(list->flows[op].port) : (RecordCell)WORD_CELL(""));
    }
}
#endif

#endif
