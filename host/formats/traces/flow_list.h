// The flow lists of HPCC, ConWeave and their kin, and the FCT files that they write.
#ifndef ANAX_HOST_FORMATS_TRACES_FLOW_LIST_H
#define ANAX_HOST_FORMATS_TRACES_FLOW_LIST_H

#include "host/formats/traces/scanner.h"

// HPCC's address of a node is this plus 256 times its number.
#define FIRST_HPCC_ADDRESS 0x0b000001U

// Whether the scanner's first word starts such a file.
bool starts_flow_list(const Scanner *scanner);
bool starts_fct_file(const Scanner *scanner);

void read_flow_list(Scanner *scanner);
void read_fct_file(Scanner *scanner);

// Adds the flows of a list whose numbers count a graph's switches too. `node_numbers` ascend, and
// must outlive the trace.
void add_flows_between_nodes(TraceBuilder *builder, const Trace *list, const uint32_t *node_numbers,
                             uint32_t nodes);

#endif
