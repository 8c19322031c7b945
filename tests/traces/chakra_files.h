// Writes Chakra files from lines of text, with an encoder that shares nothing with the reader.
#ifndef ANAX_TESTS_TRACES_CHAKRA_FILES_H
#define ANAX_TESTS_TRACES_CHAKRA_FILES_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t bytes[4096];
    size_t size;
} Encoded;

// A node is "ID TYPE WORD ...", and ; parts nodes. A word is one of:
//   us=N, after=ID, ctrl=ID, name=TEXT, inputs=TEXT   fields of the node
//   pg_name=TEXT, involved_dim=BITS, NAME=N           attributes, the last an int64
//   NAME@FIELD=N                                      an attribute whose value is that varint field
Encoded encode_rank(const char *nodes);

// As PREFIX.RANK.et.
void write_rank(const char *prefix, unsigned rank, const char *nodes);
void write_gzipped(const char *path, const Encoded *file);

// Chakra's numbers for the types of node and of collective.
#define METADATA " 1 "
#define LOAD " 2 "
#define COMPUTE " 4 "
#define SEND " 5 "
#define RECEIVE " 6 "
#define COLLECTIVE " 7 "
#define ALLREDUCE COLLECTIVE "comm_type=0 "
#define ALLGATHER COLLECTIVE "comm_type=2 "

#endif
