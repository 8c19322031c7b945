#include "tests/traces/chakra_files.h"

#include "tests/core/checks.h"
#include "tests/support/program.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static void put_varint(Encoded *out, uint64_t value) {
    assert_true(out->size + 10 < sizeof out->bytes);
    for (; value >= 0x80; value >>= 7) {
        out->bytes[out->size++] = (uint8_t)(value | 0x80);
    }
    out->bytes[out->size++] = (uint8_t)value;
}

static void put_number(Encoded *out, uint64_t field, uint64_t value) {
    put_varint(out, field << 3);
    put_varint(out, value);
}

// Field 0 is a whole message, which has no tag.
static void put_bytes(Encoded *out, uint64_t field, const void *bytes, size_t size) {
    if (field != 0) {
        put_varint(out, field << 3 | 2);
    }
    put_varint(out, size);
    assert_true(out->size + size < sizeof out->bytes);
    memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

static void put_attribute(Encoded *node, char *name, const char *value) {
    Encoded attribute = {0}, list = {0};
    char *field = name;
    strsep(&field, "@");
    put_bytes(&attribute, 1, name, strlen(name));
    if (!field && strcmp(name, "pg_name") == 0) {
        put_bytes(&attribute, 29, value, strlen(value));
    } else if (strcmp(name, "involved_dim") == 0) {
        for (; *value; value++) {
            put_number(&list, 1, *value == '1');
        }
        put_bytes(&attribute, 28, list.bytes, list.size);
    } else {
        put_number(&attribute, field ? strtoull(field, NULL, 10) : 9, strtoull(value, NULL, 10));
    }
    put_bytes(node, 10, attribute.bytes, attribute.size);
}

static void put_word(Encoded *node, char *value) {
    char *name = strsep(&value, "=");
    const uint64_t field = strcmp(name, "us") == 0      ? 7
                           : strcmp(name, "after") == 0 ? 5
                           : strcmp(name, "ctrl") == 0  ? 4
                                                        : 0;
    if (field != 0) {
        put_number(node, field, strtoull(value, NULL, 10));
    } else if (strcmp(name, "name") == 0) {
        put_bytes(node, 2, value, strlen(value));
    } else if (strcmp(name, "inputs") == 0) {
        Encoded inputs = {0};
        put_bytes(&inputs, 1, value, strlen(value));
        put_bytes(node, 8, inputs.bytes, inputs.size);
    } else {
        put_attribute(node, name, value);
    }
}

Encoded encode_rank(const char *nodes) {
    Encoded file = {0};
    put_bytes(&file, 0, "\n\0050.0.4", 7);
    char *lines = NULL, *words = NULL;
    for (char *line = strtok_r(freed_later(strdup(nodes)), ";", &lines); line;
         line = strtok_r(NULL, ";", &lines)) {
        Encoded node = {0};
        const uint64_t id = strtoull(line, &line, 10), type = strtoull(line, &line, 10);
        if (id != 0) {
            put_number(&node, 1, id);
        }
        put_number(&node, 3, type);
        for (char *word = strtok_r(line, " ", &words); word; word = strtok_r(NULL, " ", &words)) {
            put_word(&node, word);
        }
        put_bytes(&file, 0, node.bytes, node.size);
    }
    return file;
}

void write_rank(const char *prefix, unsigned rank, const char *nodes) {
    const Encoded file = encode_rank(nodes);
    write_bytes(formatted("%s.%u.et", prefix, rank), file.bytes, file.size);
}

void write_gzipped(const char *path, const Encoded *file) {
    gzFile packed = gzopen(path, "wb");
    assert_int_equal(gzwrite(packed, file->bytes, (unsigned)file->size), file->size);
    assert_int_equal(gzclose(packed), Z_OK);
}
