#include "host/formats/graphs/graph_file.h"
#include "core/error.h"

#include "host/formats/graphs/draft.h"

#include <stdlib.h>
#include <string.h>

typedef bool (*Reader)(GraphDraft *draft);

enum {
    OPENING_BYTES = 1 << 14
};

static bool refuse_other_format(GraphDraft *draft) {
    return draft_refuse(draft, "this looks like GraphML, GML, DOT, JSON or Matrix Market; save the "
                               "graph as an edge list, as NetworkX's write_edgelist does");
}

static bool is_one_of(const char *word, const char *one, const char *other) {
    return word && (equal_ignoring_case(word, one) || equal_ignoring_case(word, other));
}

static Reader reader_for(const char *text) {
    char opening[OPENING_BYTES];
    snprintf(opening, sizeof opening, "%s", text);
    GraphDraft sample = {.unread = opening};
    char *line = draft_next_statement(&sample);
    const char *words[3] = {NULL};
    for (size_t each = 0; line && each < 3; each++) {
        words[each] = take_word(&line);
    }
    if (strstr(text, "\"S-") && strstr(text, "Switch") && strstr(text, "\"[")) {
        return read_ibnetdiscover;
    }
    if (is_one_of(words[0], "NODOS", "GRADO")) {
        return read_caminos;
    }
    if (is_one_of(words[0], "router", "node") && whole_number(words[1]) >= 0) {
        return read_anynet;
    }
    if (whole_number(words[0]) >= 0 && whole_number(words[1]) >= 0 && whole_number(words[2]) >= 0 &&
        (strcasestr(text, "bps ") || strcasestr(text, "bps\t") || strstr(text, "b/s "))) {
        return read_hpcc;
    }
    const bool is_other =
        words[0] &&
        (strchr("<{", *words[0]) || strncmp(words[0], "%%M", 3) == 0 ||
         is_one_of(words[0], "graph", "digraph") || is_one_of(words[0], "strict", "Creator"));
    return is_other && strpbrk(text, "<{[%") ? refuse_other_format : read_edge_list;
}

static void keep_node_numbers(GraphDraft *draft, ListedGraph *graph) {
    const uint32_t nodes = draft->device_count - draft->router_count;
    graph->node_numbers = calloc(nodes, sizeof *graph->node_numbers);
    if (!graph->node_numbers) {
        draft_lacks_memory(draft);
        return;
    }
    graph->numbered_nodes = nodes;
    for (uint32_t node = 0; node < nodes; node++) {
        graph->node_numbers[node] = (uint32_t)draft->devices[draft->router_count + node].number;
    }
}

AnaxStatus graph_file_read(const FileText *text, ListedGraph *graph, AnaxError *error) {
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    *graph = (ListedGraph){0};
    const size_t mark = strncmp(text->bytes, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    char *copy = strdup(text->bytes + mark);
    if (!copy) {
        return FAIL(error, ANAX_NO_MEMORY, "out of memory");
    }
    replace_no_break_spaces(copy);
    GraphDraft draft = {.file_name = text->name,
                        .unread = copy,
                        .error = error,
                        .doubt = text_in(graph->doubt, sizeof graph->doubt)};
    const Reader read = reader_for(copy);
    if (read(&draft) && draft_list_cables(&draft, graph) && draft_attach_nodes(&draft, graph) &&
        read == read_hpcc) {
        keep_node_numbers(&draft, graph);
    }
    id_map_free(&draft.by_name);
    free(draft.devices);
    free(draft.mentions);
    free(copy);
    return draft.status;
}

void listed_graph_free(ListedGraph *graph) {
    const Fabric *all = &graph->fabrics[ALL_NODE_LINKS], *one = &graph->fabrics[ONE_NODE_LINK];
    if (all->cables != one->cables) {
        fabric_free(all);
    }
    fabric_free(one);
    free(graph->node_numbers);
    *graph = (ListedGraph){0};
}
