// Runs work in a process of its own, which gives it its own peak of memory.
#ifndef ANAX_BENCH_APART_H
#define ANAX_BENCH_APART_H

#include <stdbool.h>

void print_apart_header(const char *unit);

// Prints the step, the count, and the seconds and MiB that it took.
bool time_apart(const char *step, unsigned count, bool (*work)(const void *), const void *context);

#endif
