// A VEF trace's communicators and collectives. The format says what each task sends and receives
// in all, and leaves the algorithm to the simulator.
#ifndef ANAX_HOST_FORMATS_TRACES_VEF_COLLECTIVES_H
#define ANAX_HOST_FORMATS_TRACES_VEF_COLLECTIVES_H

#include "host/formats/traces/expansion.h"
#include "host/formats/traces/id_map.h"
#include "host/formats/traces/scanner.h"

typedef struct {
    Scanner *scanner;
    uint64_t records_left; // Of those that the header announces.
    IdMap sizes, places;   // By communicator, and by that and a task.
    IdMap numbers, exits;  // By collective, and by that and a task.
    struct Gathering *gatherings;
    size_t records;
} VefCollectives;

void read_communicator(VefCollectives *all);

// Reads a record up to its dependency, and returns the wait with which the task enters.
uint32_t read_participant(VefCollectives *all);

// The operation that ends with the task's part, or NOT_MAPPED.
uint32_t collective_exit(const VefCollectives *all, uint64_t id, uint32_t task);

// Refuses a collective that lacks a task, and frees everything.
void close_collectives(VefCollectives *all);

#endif
