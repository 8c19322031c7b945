// What the readers of graphs share: the text, and the devices and links found in it so far.
//
// A function that returns false, or NO_DEVICE, has set the draft's status and error.
#ifndef ANAX_HOST_FORMATS_GRAPHS_DRAFT_H
#define ANAX_HOST_FORMATS_GRAPHS_DRAFT_H

#include "host/formats/file_text.h"
#include "host/formats/graphs/listed_graph.h"
#include "host/formats/text.h"
#include "host/formats/traces/id_map.h"

#define NO_DEVICE NOT_MAPPED
#define BLANKS " \t"

typedef struct {
    const char *name;
    int64_t number; // Negative if the name is not one.
    uint32_t line, found_as;
    bool is_node;
} Device;

typedef struct {
    uint32_t ends[2], line;
    LinkGrade grade;
} Mention;

// How a format's mentions of two devices make links.
typedef enum {
    EACH_IS_A_LINK,
    AT_BOTH_ENDS,
    EITHER_WAY,  // At both ends if that holds for the whole file, and otherwise each is a link.
    ALL_MAKE_ONE // A mention's latency is that of its own direction, and the default is 1.
} Pairing;

typedef struct {
    const char *file_name;
    char *unread; // Of a copy of the text, which the readers cut up.
    uint32_t line;
    AnaxStatus status;
    AnaxError *error;
    Text doubt;
    IdMap by_name;
    Device *devices;
    Mention *mentions;
    uint32_t device_count, router_count, mention_count;
} GraphDraft;

bool read_edge_list(GraphDraft *draft);
bool read_anynet(GraphDraft *draft);
bool read_caminos(GraphDraft *draft);
bool read_hpcc(GraphDraft *draft);
bool read_ibnetdiscover(GraphDraft *draft);

// Sorts the devices, routers first, and leaves one mention of each link: by its higher end, which
// is ends[1], and then by its lower.
bool draft_pair(GraphDraft *draft, Pairing pairing);

// These take a paired draft, and are called in this order.
bool draft_list_cables(GraphDraft *draft, ListedGraph *graph);
bool draft_attach_nodes(GraphDraft *draft, ListedGraph *graph);

// Makes cables of the first `count` mentions, whose devices are then the routers.
bool draft_wire(GraphDraft *draft, uint32_t count, Fabric *fabric);

// Gives each node an adapter. The scale-up links must be marked.
bool draft_wire_adapters(GraphDraft *draft, Fabric *fabric);

// Of the nodes that lie at these routers: how many each has in a row, if that is the same for all;
// or else 1.
uint32_t nodes_in_a_row(const uint32_t *routers, uint32_t nodes);

// Blames the draft's line, unless that is zero.
__attribute__((format(printf, 2, 3))) bool draft_refuse(GraphDraft *draft, const char *format, ...);
bool draft_lacks_memory(GraphDraft *draft);

// Does nothing once `is_said` is set, and sets it. That may be NULL.
__attribute__((format(printf, 3, 4))) void draft_doubt(GraphDraft *draft, bool *is_said,
                                                       const char *format, ...);

// NULL after the last.
char *draft_next_line(GraphDraft *draft);

// The same, but it skips empty lines, and drops outer blanks and comments from # on.
char *draft_next_statement(GraphDraft *draft);

// Cuts the next word off a line. NULL if there is none.
char *take_word(char **line);

// Negative unless the word, which may be NULL, is a whole number.
int64_t whole_number(const char *word);

// Refuses any other word, saying that `what` was expected.
bool draft_number(GraphDraft *draft, const char *word, const char *what, int64_t *number);

// A rate as 100Gbps, and a latency as 500ns. Bare numbers are Gb/s and cycles.
bool draft_rate(GraphDraft *draft, const char *word, LinkGrade *grade);
bool draft_latency(GraphDraft *draft, const char *word, LinkGrade *grade);

// Finds or adds it. Nodes and routers have separate names. The name must outlive the draft.
uint32_t draft_device(GraphDraft *draft, const char *name, bool is_node);
uint32_t draft_numbered_device(GraphDraft *draft, int64_t number, bool is_node);

// Either end may be NO_DEVICE, after a refusal.
bool draft_link(GraphDraft *draft, uint32_t from, uint32_t to, LinkGrade grade);

// For messages: "router 3", or "node H-12".
typedef struct {
    char text[100];
} DeviceName;
DeviceName device_name(const GraphDraft *draft, uint32_t device);

#endif
