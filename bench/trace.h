// `anax bench trace`: what it costs to load a long trace.
#ifndef ANAX_BENCH_TRACE_H
#define ANAX_BENCH_TRACE_H

#include <stdbool.h>

enum {
    BENCH_TRACE_MESSAGES = 10000000
};

// With a tenth of the messages, and with all.
bool time_trace_loading(unsigned messages);

#endif
