// The messages of one Chakra file, gzipped or not, each unpacked by protobuf-c.
#ifndef ANAX_HOST_FORMATS_TRACES_CHAKRA_STREAM_H
#define ANAX_HOST_FORMATS_TRACES_CHAKRA_STREAM_H

#include "host/formats/traces/builder.h"
#include "host/formats/traces/chakra/file_set.h"

#include <protobuf-c/protobuf-c.h>
#include <zlib.h>

// Real traces shrink to a tenth or so. A file that is made to unpack without end is stopped early.
enum {
    MAX_NODE_MIB = 16,
    MAX_UNPACKED_GIB = 32,
    MAX_INFLATION = 200,
    FREELY_UNPACKED_MIB = 64
};

// One serves all the files of a set. It starts zeroed but for the builder.
typedef struct {
    TraceBuilder *builder;
    gzFile file;
    uint64_t left;              // In a file that is not gzipped.
    uint64_t packed, unpacked;  // Of the files before this one, and of all messages so far.
    uint64_t start, file_bytes; // Of this file, in the one that holds it.
    uint8_t *bytes;             // A message, and what is unpacked from it.
    size_t size, used, room;
    const char *fault; // Why the last message could not be had, or NULL.
} MessageStream;

bool message_stream_open(MessageStream *stream, const FileSet *set, uint32_t number);

// NULL at the end, and after a fault. It lasts until the next call.
void *message_stream_next(MessageStream *stream, const ProtobufCMessageDescriptor *kind);

// For bytes within the last message. NULL if they are of another kind.
void *message_stream_unpack(MessageStream *stream, const ProtobufCMessageDescriptor *kind,
                            ProtobufCBinaryData bytes);

void message_stream_close(MessageStream *stream);
void message_stream_free(MessageStream *stream);

#endif
