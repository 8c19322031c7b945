#include "host/formats/traces/chakra/chakra.h"

#include "core/arithmetic.h"
#include "core/limits.h"
#include "host/formats/traces/chakra/totals.h"
#include "host/formats/traces/finish.h"
#include "host/formats/traces/notes.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    TraceBuilder builder;
    const ChakraOptions *options;
    TraceGroups groups;
    ChakraTotals totals;
    IdMap tags, sizes, aliases;
    uint32_t rank;
    uint32_t split; // The dimension at which involved_dim changes, once a node has shown it.
    bool may_need_options;
} Reader;

// A node with work takes the longer of computing and of moving its tensors, if keys give a speed.
static uint64_t picoseconds_of(Reader *reader, const TraceNode *node) {
    const ChakraOptions *options = reader->options;
    const double ops = (double)node->numbers[NUM_OPS], bytes = (double)node->numbers[TENSOR_SIZE];
    const double seconds =
        fmax(options->flops > 0 ? ops / options->flops : 0,
             options->memory_bytes_per_second > 0 ? bytes / options->memory_bytes_per_second : 0);
    const bool is_modelled = seconds > 0 && !node->numbers[IS_CPU_OP];
    const double picoseconds =
        is_modelled ? seconds * 1e12 : (double)node->duration * time_unit_or(&reader->builder, 1e6);
    reader->totals.untimed += picoseconds == 0 && (ops > 0 || bytes > 0) &&
                              (options->flops == 0 || options->memory_bytes_per_second == 0);
    if (picoseconds >= 1e18) {
        return refuse_trace(&reader->builder, "it may last at most 1000000 seconds");
    }
    return (uint64_t)(picoseconds + 0.5);
}

static uint32_t dense_number(Reader *reader, IdMap *map, uint64_t key) {
    if (id_map_find(map, key) == NOT_MAPPED && !id_map_add(map, key, (uint32_t)map->count)) {
        trace_out_of_memory(&reader->builder);
    }
    return id_map_find(map, key);
}

// Messages match by their size too, so each pair of a tag and a size has a tag of its own.
static uint32_t alias_of(Reader *reader, uint64_t tag, uint64_t bytes) {
    TraceBuilder *builder = &reader->builder;
    const uint64_t pair = (uint64_t)dense_number(reader, &reader->tags, tag) << 32 |
                          dense_number(reader, &reader->sizes, bytes);
    const uint32_t alias = dense_number(reader, &reader->aliases, pair);
    if (alias == builder->wide_tag_count &&
        trace_grow(builder, &builder->wide_tags, alias, sizeof(WideTag))) {
        builder->wide_tags[builder->wide_tag_count++] = (WideTag){tag, alias};
    }
    return alias;
}

static void add_message(Reader *reader, const TraceNode *node) {
    TraceBuilder *builder = &reader->builder;
    const bool is_send = node->type == NODE_SEND;
    const NodeNumber own = is_send ? COMM_SRC : COMM_DST, other = is_send ? COMM_DST : COMM_SRC;
    const uint64_t peer = node->numbers[other], bytes = node->numbers[COMM_SIZE];
    if (!gives(node, other)) {
        reader->totals.peerless++;
        add_wait(builder, reader->rank, picoseconds_of(reader, node));
        return;
    }
    if (gives(node, own) && node->numbers[own] != reader->rank) {
        refuse_trace(builder, "its %s is %" PRIu64 ", but this is the file of rank %u",
                     is_send ? "comm_src" : "comm_dst", node->numbers[own], reader->rank);
    } else if (peer >= builder->ranks) {
        refuse_trace(builder, "its peer is rank %" PRIu64 ", whose file is missing", peer);
    } else if (!gives(node, COMM_SIZE) || bytes > MAX_MESSAGE_BYTES) {
        refuse_trace(builder, "a send or receive needs a comm_size, of at most 1 TiB");
    }
    ++*(is_send ? &reader->totals.sends : &reader->totals.receives);
    const uint64_t tag = alias_of(reader, node->numbers[COMM_TAG], bytes);
    add_op(builder, reader->rank,
           op_of(is_send ? OP_SEND : OP_RECV, (uint32_t)peer, bytes,
                 (uint64_t)QUEUE_OF_NETWORK << 32 | tag, 0));
}

// The dimensions before the split are `dimension` consecutive ranks, and the rest go across those.
static uint32_t group_by_dimensions(Reader *reader, const TraceNode *node) {
    TraceBuilder *builder = &reader->builder;
    const uint32_t all = (1U << node->dimensions) - 1, inner = reader->options->dimension;
    if (node->involved == all || node->involved == 0) {
        return node->involved == all ? group_with_stride(&reader->groups, 0, 1, builder->ranks)
                                     : group_with_stride(&reader->groups, reader->rank, 1, 1);
    }
    const bool is_inner = node->involved & 1;
    const uint32_t leading = is_inner ? node->involved : all ^ node->involved;
    const uint32_t split = highest_bit(leading) + 1;
    if ((leading & (leading + 1)) != 0 || (reader->split != 0 && split != reader->split)) {
        return refuse_trace(
            builder,
            "involved_dim may part the dimensions only in two, and alike in all nodes; name the groups by pg_name");
    }
    reader->split = split;
    if (inner == 0 || builder->ranks % inner != 0) {
        reader->may_need_options = true;
        return refuse_trace(
            builder,
            "involved_dim leaves out dimensions, whose sizes the trace lacks; give trace_dimension, the ranks in the first %u of them, which must divide %u",
            split, builder->ranks);
    }
    const uint32_t place = reader->rank % inner;
    return is_inner ? group_with_stride(&reader->groups, reader->rank - place, 1, inner)
                    : group_with_stride(&reader->groups, place, inner, builder->ranks / inner);
}

static uint32_t group_of_node(Reader *reader, const TraceNode *node) {
    TraceBuilder *builder = &reader->builder;
    const char *name = node->group ? node->group : "", *list = reader->groups.list_name;
    const uint32_t group = *name ? group_named(&reader->groups, name) : NOT_MAPPED;
    if (group == NOT_MAPPED && (!*name || strcmp(name, "0") == 0)) {
        return group_by_dimensions(reader, node);
    }
    if (group == NOT_MAPPED) {
        refuse_trace(
            builder,
            "its group \"%.60s\" is %s%.150s; give trace_groups, a JSON file such as {\"1\": [0, 1]}",
            printable_name(name), list ? "not in " : "in no metadata",
            list ? list : ", and no single JSON file beside the trace holds groups");
    } else if (place_of_rank(builder, group, reader->rank) == NOT_MAPPED) {
        refuse_trace(builder, "rank %u is not in its group \"%.60s\"", reader->rank,
                     printable_name(name));
    }
    reader->may_need_options |= !is_building(builder);
    return group;
}

static void add_collective_node(Reader *reader, const TraceNode *node) {
    static const CollectiveKind KINDS[] = {COLLECTIVE_ALLREDUCE,      COLLECTIVE_REDUCE,
                                           COLLECTIVE_ALLGATHER,      COLLECTIVE_GATHER,
                                           COLLECTIVE_SCATTER,        COLLECTIVE_BROADCAST,
                                           COLLECTIVE_ALLTOALL,       COLLECTIVE_REDUCE_SCATTER,
                                           COLLECTIVE_REDUCE_SCATTER, COLLECTIVE_BARRIER};
    TraceBuilder *builder = &reader->builder;
    if (!gives(node, COMM_TYPE) || node->numbers[COMM_TYPE] >= sizeof KINDS / sizeof *KINDS) {
        refuse_trace(builder, "a collective needs a comm_type from 0 to 9");
        return;
    }
    CollectiveCall call = {.kind = KINDS[node->numbers[COMM_TYPE]]};
    if (!gives(node, COMM_SIZE) && call.kind != COLLECTIVE_BARRIER) {
        refuse_trace(builder, "a collective needs a comm_size");
        return;
    }
    call.group = group_of_node(reader, node);
    if (!is_building(builder)) {
        return;
    }
    call.bytes = min_u64(node->numbers[COMM_SIZE], MAX_MESSAGE_BYTES + 1) *
                 (call.kind == COLLECTIVE_ALLGATHER ? builder->seats[call.group].count : 1);
    reader->totals.collective_nodes[call.kind]++;
    reader->totals.collective_bytes[call.kind] += node->numbers[COMM_SIZE];
    reader->totals.collectives += builder->seats[call.group].rank == reader->rank;
    add_collective(builder, reader->rank, call);
}

// Each node becomes one operation. Computing takes at least 1 ns, as in ASTRA-sim.
static void add_node(Reader *reader, const TraceNode *node) {
    TraceBuilder *builder = &reader->builder;
    if (trace_grow(builder, &builder->origins->node_ids, builder->op_count, sizeof node->id)) {
        builder->origins->node_ids[builder->op_count] = node->id;
    }
    if (node->type == NODE_COMPUTE) {
        add_op(builder, reader->rank,
               op_of(OP_CALC, 0, 0, max_u64(picoseconds_of(reader, node), 1000),
                     node->numbers[IS_CPU_OP] ? QUEUE_OF_CPU : QUEUE_OF_GPU));
    } else if (node->type == NODE_COLLECTIVE) {
        add_collective_node(reader, node);
    } else if (node->type >= NODE_SEND) {
        add_message(reader, node);
    } else {
        add_wait(builder, reader->rank, node->type >= NODE_LOAD ? picoseconds_of(reader, node) : 0);
    }
}

static void add_nodes(Reader *reader, const RankNodes *rank) {
    TraceBuilder *builder = &reader->builder;
    const uint32_t first = builder->op_count;
    for (uint32_t each = 0; each < rank->count && is_building(builder); each++) {
        builder->node = &rank->nodes[each].id;
        add_node(reader, &rank->nodes[each]);
    }
    for (uint32_t each = 0; each < rank->count && is_building(builder); each++) {
        const TraceNode *node = &rank->nodes[each];
        builder->node = &node->id;
        for (uint32_t need = node->first_need; need < node->first_need + node->need_count; need++) {
            const uint32_t place = place_of_node(rank, rank->needs[need]);
            if (place == NOT_MAPPED) {
                refuse_trace(builder,
                             "it depends on node %" PRIu64
                             ", which the file lacks; is it cut short?",
                             rank->needs[need]);
            }
            add_edge(builder, first + place, ON_END, first + each);
        }
    }
    builder->node = NULL;
}

static void read_rank(Reader *reader, MessageStream *stream, const FileSet *set) {
    TraceBuilder *builder = &reader->builder;
    builder->file = builder->origins->files[reader->rank] = strdup(set->files[reader->rank].name);
    if (!builder->file) {
        trace_out_of_memory(builder);
    } else if (message_stream_open(stream, set, reader->rank)) {
        RankNodes rank = {0};
        read_nodes(stream, &reader->groups, &rank);
        message_stream_close(stream);
        add_nodes(reader, &rank);
        count_nodes(&reader->totals, &rank);
        nodes_free(&rank);
        forget_declared_groups(&reader->groups);
    }
}

static void read_ranks(Reader *reader, const FileSet *set) {
    TraceBuilder *builder = &reader->builder;
    MessageStream stream = {.builder = builder};
    read_groups(&reader->groups, set, reader->options->groups);
    reader->may_need_options = !is_building(builder);
    for (; reader->rank < set->ranks && is_building(builder); reader->rank++) {
        read_rank(reader, &stream, set);
    }
    message_stream_free(&stream);
    if (builder->op_count == 0) {
        refuse_trace(builder, "the trace has no nodes");
    }
    reader->totals.groups = reader->groups.count;
    note_chakra_totals(builder, &reader->totals);
    note_chakra_caveats(builder, &reader->totals);
    builder->origins->goes_by_dimensions = reader->split != 0;
    builder->origins->has_work = reader->totals.work != 0;
}

AnaxStatus chakra_read(const FileSet *set, const ChakraOptions *options, Trace *trace,
                       bool *may_need_options, AnaxError *error) {
    Reader reader = {.builder = {.path = set->shown,
                                 .error = error,
                                 .ranks = set->ranks,
                                 .time_unit = options->time_unit,
                                 .has_queues = true,
                                 .origins = calloc(1, sizeof(TraceOrigins))},
                     .options = options};
    TraceBuilder *builder = reader.groups.builder = &reader.builder;
    if (builder->origins && (builder->origins->files = calloc(set->ranks, sizeof(char *)))) {
        read_ranks(&reader, set);
    } else {
        trace_out_of_memory(builder);
    }
    free_trace_groups(&reader.groups);
    id_map_free(&reader.tags);
    id_map_free(&reader.sizes);
    id_map_free(&reader.aliases);
    // Collectives that do not match may only have the wrong file of groups.
    *may_need_options =
        reader.may_need_options || (is_building(builder) && set->count > set->ranks);
    return finish_trace(builder, trace);
}
