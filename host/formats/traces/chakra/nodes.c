#include "host/formats/traces/chakra/nodes.h"

#include "generated/chakra.pb-c.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const NUMBER_NAMES[NODE_NUMBERS] = {"comm_type", "comm_size",  "comm_src",
                                                       "comm_dst",  "comm_tag",   "is_cpu_op",
                                                       "num_ops",   "tensor_size"};

typedef struct {
    uint64_t bits;
    bool is_negative, is_number;
} Number;

static Number signed_number(int64_t value) {
    return (Number){(uint64_t)value, value < 0, true};
}

static Number real_number(double value) {
    const bool fits = value >= 0 && value < 0x1p64;
    return (Number){fits ? (uint64_t)round(value) : 0, false, fits};
}

// Writers differ in the types that they choose.
static Number number_in(const Chakra__Attribute *attribute) {
    switch (attribute->value_case) {
    case CHAKRA__ATTRIBUTE__VALUE_AS_DOUBLE:
        return real_number(attribute->as_double);
    case CHAKRA__ATTRIBUTE__VALUE_AS_FLOAT:
        return real_number(attribute->as_float);
    case CHAKRA__ATTRIBUTE__VALUE_AS_INT32:
    case CHAKRA__ATTRIBUTE__VALUE_AS_SINT32:
    case CHAKRA__ATTRIBUTE__VALUE_AS_SFIXED32:
        return signed_number(attribute->as_int32);
    case CHAKRA__ATTRIBUTE__VALUE_AS_INT64:
    case CHAKRA__ATTRIBUTE__VALUE_AS_SINT64:
    case CHAKRA__ATTRIBUTE__VALUE_AS_SFIXED64:
        return signed_number(attribute->as_int64);
    case CHAKRA__ATTRIBUTE__VALUE_AS_UINT32:
    case CHAKRA__ATTRIBUTE__VALUE_AS_FIXED32:
        return signed_number(attribute->as_uint32);
    case CHAKRA__ATTRIBUTE__VALUE_AS_UINT64:
    case CHAKRA__ATTRIBUTE__VALUE_AS_FIXED64:
        return (Number){attribute->as_uint64, false, true};
    case CHAKRA__ATTRIBUTE__VALUE_AS_BOOL:
        return signed_number(attribute->as_bool != 0);
    default:
        return (Number){0};
    }
}

static void take_group(TraceBuilder *builder, TraceNode *node, const Chakra__Attribute *attribute) {
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, number_in(attribute).bits);
    const bool is_text = attribute->value_case == CHAKRA__ATTRIBUTE__VALUE_AS_STRING;
    free(node->group);
    node->group = strdup(is_text ? attribute->as_string : digits);
    if (!node->group) {
        trace_out_of_memory(builder);
    } else if (!is_text && !number_in(attribute).is_number) {
        refuse_trace(builder, "pg_name must be a string");
    }
}

static void take_dimensions(TraceBuilder *builder, TraceNode *node,
                            const Chakra__Attribute *attribute) {
    if (attribute->value_case != CHAKRA__ATTRIBUTE__VALUE_AS_BOOLS ||
        attribute->as_bools->n_values > 31) {
        refuse_trace(builder, "involved_dim must be a list of up to 31 bools");
        return;
    }
    node->dimensions = (uint32_t)attribute->as_bools->n_values;
    node->involved = 0;
    for (uint32_t each = 0; each < node->dimensions; each++) {
        node->involved |= (uint32_t)(attribute->as_bools->values[each] != 0) << each;
    }
}

static bool reads(NodeType type, size_t number) {
    return number == IS_CPU_OP ||
           (number >= NUM_OPS ? type >= NODE_LOAD && type <= NODE_COMPUTE
                              : type >= (number == COMM_TYPE ? NODE_COLLECTIVE : NODE_SEND));
}

static void take_attribute(TraceBuilder *builder, TraceNode *node,
                           const Chakra__Attribute *attribute) {
    const size_t which = index_of_name(attribute->name, NUMBER_NAMES, NODE_NUMBERS);
    if (which < NODE_NUMBERS && reads(node->type, which)) {
        const Number number = number_in(attribute);
        if (!number.is_number || (number.is_negative && which != COMM_TAG)) {
            refuse_trace(builder, "%s must be a number from 0", attribute->name);
        }
        node->numbers[which] = number.bits;
        node->given |= 1U << which;
    } else if (node->type == NODE_COLLECTIVE && strcmp(attribute->name, "pg_name") == 0) {
        take_group(builder, node, attribute);
    } else if (node->type == NODE_COLLECTIVE && strcmp(attribute->name, "involved_dim") == 0) {
        take_dimensions(builder, node, attribute);
    }
}

static void take_needs(TraceBuilder *builder, RankNodes *rank, const Chakra__Node *message) {
    for (size_t each = 0; each < message->n_data_dependencies && is_building(builder); each++) {
        if (builder->link_count + rank->need_count == MAX_TRACE_EDGES) {
            refuse_trace(builder, "a trace may have at most %d dependencies", MAX_TRACE_EDGES);
        }
        if (trace_grow(builder, &rank->needs, rank->need_count, sizeof *rank->needs)) {
            rank->needs[rank->need_count++] = message->data_dependencies[each];
        }
    }
    rank->control_dependencies += message->n_control_dependencies;
}

static void take_node(MessageStream *stream, TraceGroups *groups, RankNodes *rank,
                      const Chakra__Node *message) {
    TraceBuilder *builder = stream->builder;
    if (message->type >= NODE_TYPES) {
        refuse_trace(builder, "its type is %" PRIu64 ", and Chakra's are 0 to 7", message->type);
    } else if (builder->op_count + rank->count == MAX_TRACE_OPS) {
        refuse_trace(builder, "a trace may have at most %d nodes", MAX_TRACE_OPS);
    }
    if (!trace_grow(builder, &rank->nodes, rank->count, sizeof *rank->nodes)) {
        return;
    }
    TraceNode *node = &rank->nodes[rank->count++];
    *node = (TraceNode){.id = message->id,
                        .duration = message->microseconds,
                        .first_need = rank->need_count,
                        .need_count = (uint32_t)message->n_data_dependencies,
                        .type = (NodeType)message->type};
    take_needs(builder, rank, message);
    for (size_t each = 0; each < message->n_attributes; each++) {
        take_attribute(builder, node, message->attributes[each]);
    }
    // Older converters gave these types to the CPU's calls that launch a transfer.
    if (node->type >= NODE_SEND && node->numbers[IS_CPU_OP] && !gives(node, COMM_SIZE)) {
        node->type = NODE_COMPUTE;
    }
    if (node->type == NODE_METADATA || strstr(message->name, "process_group:init")) {
        const Chakra__Arguments *inputs =
            message_stream_unpack(stream, &chakra__arguments__descriptor, message->inputs);
        declare_groups(groups, inputs ? inputs->values : "");
    }
    rank->came_from_text |= strncmp(message->name, "COMP_NODE_", strlen("COMP_NODE_")) == 0 &&
                            has_ending(message->name, "_FWD");
}

static int compare_ids(const void *left, const void *right) {
    const uint64_t one = *(const uint64_t *)left, other = *(const uint64_t *)right;
    return (one > other) - (one < other);
}

static void read_header(MessageStream *stream) {
    if (!message_stream_next(stream, &chakra__header__descriptor)) {
        refuse_trace(
            stream->builder, "%s",
            !stream->fault ? "the file is empty"
            : strstr(stream->fault, "no Chakra")
                ? "the file does not start with Chakra's metadata, so it is damaged, no such trace, or in a layout of 2023"
                : stream->fault);
    }
}

void read_nodes(MessageStream *stream, TraceGroups *groups, RankNodes *rank) {
    TraceBuilder *builder = stream->builder;
    IdMap seen = {0};
    read_header(stream);
    for (const Chakra__Node *message;
         is_building(builder) &&
         (message = message_stream_next(stream, &chakra__node__descriptor));) {
        builder->node = &message->id;
        if (id_map_find(&seen, message->id) != NOT_MAPPED) {
            refuse_trace(builder, "an earlier node has the same id");
        } else if (!id_map_add(&seen, message->id, 0)) {
            trace_out_of_memory(builder);
        }
        take_node(stream, groups, rank, message);
    }
    builder->node = NULL;
    id_map_free(&seen);
    if (stream->fault && rank->count > 0) {
        refuse_trace(builder, "after node %" PRIu64 ": %s", rank->nodes[rank->count - 1].id,
                     stream->fault);
    } else if (stream->fault) {
        refuse_trace(builder, "in the first node: %s", stream->fault);
    } else if (rank->count > 0) {
        qsort(rank->nodes, rank->count, sizeof *rank->nodes, compare_ids);
    }
}

uint32_t place_of_node(const RankNodes *rank, uint64_t id) {
    const TraceNode *node = bsearch(&id, rank->nodes, rank->count, sizeof *node, compare_ids);
    return node ? (uint32_t)(node - rank->nodes) : NOT_MAPPED;
}

void nodes_free(RankNodes *rank) {
    for (uint32_t each = 0; each < rank->count; each++) {
        free(rank->nodes[each].group);
    }
    free(rank->nodes);
    free(rank->needs);
}
