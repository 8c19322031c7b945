#include "host/formats/traces/chakra/stream.h"

#include "core/arithmetic.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Two bytes of a message can take about 90 once it is unpacked, but no real node of some size does.
enum {
    ARENA_BYTES_FOR_EACH = 64,
    MAX_ARENA_BYTES = 8 * MAX_NODE_MIB << 20
};

static const char CUT[] = "the file is cut short",
                  DAMAGED[] = "the file is damaged, or is no Chakra trace";

bool message_stream_open(MessageStream *stream, const FileSet *set, uint32_t number) {
    const int file = file_set_open(set, number);
    if (file < 0) {
        return refuse_trace(stream->builder, "cannot read it: %s", strerror(errno));
    }
    stream->file = gzdopen(file, "rb");
    if (!stream->file) {
        close(file);
        return trace_out_of_memory(stream->builder);
    }
    gzbuffer(stream->file, 1 << 16);
    stream->start = set->files[number].offset;
    stream->file_bytes = set->files[number].bytes;
    stream->left = gzdirect(stream->file) ? stream->file_bytes : UINT64_MAX;
    return true;
}

// Without `is_due`, the file may end here.
static bool take_bytes(MessageStream *stream, uint8_t *bytes, size_t count, bool is_due) {
    const int got = gzread(stream->file, bytes, (unsigned)min_u64(count, stream->left));
    stream->left -= got > 0 ? (uint64_t)got : 0;
    stream->unpacked += count;
    if (got == (int)count) {
        return true;
    }
    int failure = Z_OK;
    gzerror(stream->file, &failure);
    stream->fault = failure == Z_ERRNO       ? "the file cannot be read"
                    : failure == Z_BUF_ERROR ? CUT
                    : failure != Z_OK        ? "the file's gzip data is damaged"
                    : is_due                 ? CUT
                                             : NULL;
    return false;
}

// A varint, which may be too large.
static bool take_size(MessageStream *stream) {
    uint8_t byte = 0x80;
    stream->size = 0;
    for (unsigned shift = 0; byte >= 0x80; shift += 7) {
        if (shift > 28) {
            stream->fault = DAMAGED;
            return false;
        }
        if (!take_bytes(stream, &byte, 1, shift > 0)) {
            return false;
        }
        stream->size |= (size_t)(byte & 0x7f) << shift;
    }
    return true;
}

_Static_assert(MAX_NODE_MIB == 16 && MAX_UNPACKED_GIB == 32 && MAX_INFLATION == 200,
               "the messages give these limits");
static const char *broken_limit(const MessageStream *stream) {
    const uint64_t unpacked = stream->unpacked + stream->size,
                   free_bytes = (uint64_t)FREELY_UNPACKED_MIB << 20;
    if (stream->size > MAX_NODE_MIB << 20) {
        return "the file is damaged, or has a node beyond the limit of 16 MiB";
    }
    if (unpacked > (uint64_t)MAX_UNPACKED_GIB << 30) {
        return "the trace's files unpack to more than 32 GiB, which is the limit";
    }
    // The first test spares most messages gzoffset's system call.
    const bool is_inflated =
        unpacked > free_bytes + MAX_INFLATION * stream->packed &&
        unpacked > free_bytes + MAX_INFLATION * (stream->packed + (uint64_t)gzoffset(stream->file) -
                                                 stream->start);
    return is_inflated
               ? "the trace unpacks to more than 200 times its size, which is the limit for gzipped files"
               : NULL;
}

static void *take_from_arena(void *owner, size_t bytes) {
    MessageStream *stream = owner;
    if (bytes > stream->room - stream->used) {
        return NULL;
    }
    stream->used += round_up(bytes, 16);
    return stream->bytes + stream->used - round_up(bytes, 16);
}

static void leave_in_arena(void *owner UNUSED, void *block UNUSED) {
}

void *message_stream_unpack(MessageStream *stream, const ProtobufCMessageDescriptor *kind,
                            ProtobufCBinaryData bytes) {
    ProtobufCAllocator arena = {take_from_arena, leave_in_arena, stream};
    return protobuf_c_message_unpack(kind, &arena, bytes.len, bytes.data);
}

// The message comes first, and what is unpacked from it follows.
static bool make_room(MessageStream *stream) {
    stream->used = round_up(stream->size, 16);
    const size_t needed = min_u64(ARENA_BYTES_FOR_EACH * stream->used + 4096, MAX_ARENA_BYTES);
    if (needed > stream->room) {
        free(stream->bytes);
        stream->bytes = malloc(needed);
        stream->room = stream->bytes ? needed : 0;
    }
    return stream->bytes || trace_out_of_memory(stream->builder);
}

void *message_stream_next(MessageStream *stream, const ProtobufCMessageDescriptor *kind) {
    if (!take_size(stream)) {
        return NULL;
    }
    stream->fault = broken_limit(stream);
    if (stream->fault || !make_room(stream) ||
        !take_bytes(stream, stream->bytes, stream->size, true)) {
        return NULL;
    }
    void *message =
        message_stream_unpack(stream, kind, (ProtobufCBinaryData){stream->size, stream->bytes});
    stream->fault = message ? NULL : DAMAGED;
    return message;
}

void message_stream_close(MessageStream *stream) {
    gzclose(stream->file);
    stream->file = NULL;
    stream->packed += stream->file_bytes;
}

void message_stream_free(MessageStream *stream) {
    free(stream->bytes);
}
