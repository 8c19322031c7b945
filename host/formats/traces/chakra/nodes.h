// One rank's nodes, reduced to what a replay needs and put in the order of their ids.
#ifndef ANAX_HOST_FORMATS_TRACES_CHAKRA_NODES_H
#define ANAX_HOST_FORMATS_TRACES_CHAKRA_NODES_H

#include "host/formats/traces/chakra/groups.h"
#include "host/formats/traces/chakra/stream.h"

typedef enum {
    NODE_INVALID,
    NODE_METADATA,
    NODE_LOAD,
    NODE_STORE,
    NODE_COMPUTE,
    NODE_SEND,
    NODE_RECEIVE,
    NODE_COLLECTIVE,
    NODE_TYPES
} NodeType;

// The attributes that are numbers.
typedef enum {
    COMM_TYPE,
    COMM_SIZE,
    COMM_SRC,
    COMM_DST,
    COMM_TAG,
    IS_CPU_OP,
    NUM_OPS,
    TENSOR_SIZE,
    NODE_NUMBERS
} NodeNumber;

typedef struct {
    uint64_t id, duration;
    uint64_t numbers[NODE_NUMBERS];
    char *group;                     // Its pg_name, or NULL.
    uint32_t first_need, need_count; // Among the rank's `needs`.
    uint32_t given;                  // A bit for each of the numbers.
    uint32_t dimensions, involved;   // The length of involved_dim, and a bit for each.
    NodeType type;
} TraceNode;

static inline bool gives(const TraceNode *node, NodeNumber number) {
    return node->given >> number & 1;
}

typedef struct {
    TraceNode *nodes;
    uint64_t *needs; // Ids.
    uint32_t count, need_count;
    uint64_t control_dependencies;
    bool came_from_text; // Chakra's converter of text workloads wrote it.
} RankNodes;

// From an open stream, into zeroed nodes. Declares the groups of the metadata.
void read_nodes(MessageStream *stream, TraceGroups *groups, RankNodes *rank);

// NOT_MAPPED if there is none.
uint32_t place_of_node(const RankNodes *rank, uint64_t id);

void nodes_free(RankNodes *rank);

#endif
