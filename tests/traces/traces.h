#ifndef ANAX_TESTS_TRACES_TRACES_H
#define ANAX_TESTS_TRACES_TRACES_H

#include "tests/workloads/runs.h"

#include <string.h>

// One router, and a cycle of 1 ns. A packet has 32 bytes, and n of them take 8n + 1 cycles.
#define STAR "p=8 a=1 g=1 phit_bytes=4 link_gbps=32 "

// Returns the keys that replay it. Only a table of flows has a comma in its first line.
static inline const char *trace_keys(const char *content) {
    const char *name = content[strcspn(content, ",\n")] == ',' ? "flows.csv" : "trace.txt";
    write_file(name, content);
    return formatted(" traffic=trace trace=%s ", name);
}

#endif
