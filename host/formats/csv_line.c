#include "host/formats/csv_line.h"

#include "core/error.h"
#include "host/formats/text.h"

#include <csv.h>
#include <errno.h>
#include <string.h>

void csv_line_add_word(CsvLine *line, const char *word) {
    line->failed |= line->started && fputc(',', line->stream) == EOF;
    line->failed |= fputs(word, line->stream) == EOF;
    line->started = true;
}

bool csv_needs_apostrophe(const char *text) {
    return strspn(text + strspn(text, "'"), "=+-@") > 0;
}

void csv_line_add_text(CsvLine *line, const char *text) {
    csv_line_add_word(line, "");
    if (!*text) {
        return;
    }
    char *cell = NULL;
    int length = asprintf(&cell, "%s%s", csv_needs_apostrophe(text) ? "'" : "", text);
    if (length < 0) {
        line->failed = true;
        return;
    }
    line->failed |= csv_fwrite(line->stream, cell, (size_t)length) != 0;
    free(cell);
}

void csv_line_add_value(CsvLine *line, const char *text) {
    const char *odd = text + (text[0] == '-' && is_digit(text[1]));
    odd += strspn(odd, "0123456789abcdefghijklmnopqrstuvwxyz_.");
    (*odd ? csv_line_add_text : csv_line_add_word)(line, text);
}

AnaxStatus csv_line_end(CsvLine *line, AnaxError *error) {
    if (line->failed || fputc('\n', line->stream) == EOF) {
        return FAIL(error, ANAX_IO_FAILED, "cannot write the CSV output: %s", strerror(errno));
    }
    return ANAX_OK;
}
