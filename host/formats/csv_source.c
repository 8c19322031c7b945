#include "host/formats/csv_source.h"

#include "core/error.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static AnaxStatus check_size(const CsvSource *source, size_t bytes, AnaxError *error) {
    if (source->most_mib && bytes > source->most_mib << 20) {
        return FAIL(error, ANAX_BAD_INPUT, "%s is larger than %zu MiB, the limit for this table",
                    source->path, source->most_mib);
    }
    return ANAX_OK;
}

AnaxStatus csv_source_open(CsvSource *source, const char *path, size_t most_mib, InputFile *input,
                           AnaxError *error) {
    source->path = path;
    source->most_mib = most_mib;
    source->input = input;
    source->file = fopen(path, "re");
    SHA256Init(&source->hash);
    struct stat facts;
    if (!source->file || fstat(fileno(source->file), &facts) != 0) {
        return FAIL(error, ANAX_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    }
    return check_size(source, (size_t)facts.st_size, error);
}

AnaxStatus csv_source_open_text(CsvSource *source, const FileText *text, AnaxError *error) {
    source->path = text->name;
    source->file = fmemopen(text->bytes, text->size, "r");
    return source->file ? ANAX_OK : FAIL(error, ANAX_NO_MEMORY, "out of memory");
}

// Leaves the line in the buffer without its end, and returns its length in the file.
static size_t take_line(CsvSource *source) {
    FILE *file = source->file;
    size_t length = 0;
    int byte = getc_unlocked(file);
    for (; byte != EOF && byte != '\n' && byte != '\r' && length < MAX_CSV_ROW_BYTES;
         byte = getc_unlocked(file)) {
        source->buffer[length++] = (char)byte;
    }
    source->length = length;
    if (byte == '\r') {
        source->buffer[length++] = '\r';
        byte = getc_unlocked(file);
        if (byte != '\n') {
            ungetc(byte, file);
            return length;
        }
    }
    source->buffer[length] = (char)byte;
    return length + (byte != EOF);
}

AnaxStatus csv_source_next(CsvSource *source, AnaxError *error) {
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    size_t taken = take_line(source);
    source->line = NULL;
    if (ferror(source->file)) {
        return FAIL(error, ANAX_BAD_INPUT, "cannot read %s: %s", source->path, strerror(errno));
    }
    if (source->input) {
        SHA256Update(&source->hash, (const uint8_t *)source->buffer, taken);
    }
    if (taken == 0) {
        if (source->input) {
            snprintf(source->input->path, sizeof source->input->path, "%s", source->path);
            SHA256End(&source->hash, source->input->sha256);
        }
        return ANAX_OK;
    }
    source->line_number++;
    if (!source->skips_origins || source->length == MAX_CSV_ROW_BYTES) {
        origin_format(source->origin, source->path, source->line_number);
    }
    if (memchr(source->buffer, '\0', source->length)) {
        return FAIL(
            error, ANAX_BAD_INPUT,
            "%s holds zero bytes, so it is a workbook or UTF-16, or compressed; save it as text or CSV in UTF-8",
            source->path);
    }
    if (source->length == MAX_CSV_ROW_BYTES) {
        return FAIL(error, ANAX_BAD_INPUT, "%s: a line must be shorter than %d MiB", source->origin,
                    MAX_CSV_ROW_BYTES >> 20);
    }
    source->buffer[source->length++] = '\n';
    source->buffer[source->length] = '\0';
    // Joining two files leaves a mark in the middle.
    size_t mark = strlen(BYTE_ORDER_MARK);
    mark = strncmp(source->buffer, BYTE_ORDER_MARK, mark) == 0 ? mark : 0;
    source->line = source->buffer + mark;
    source->length -= mark;
    source->bytes_read += taken;
    return check_size(source, source->bytes_read, error);
}

void csv_source_close(CsvSource *source) {
    if (source->file) {
        fclose(source->file);
    }
}
