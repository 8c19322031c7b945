// The words of a trace, one at a time. Blanks, commas and semicolons part them, and : { } are words
// by themselves. Comments start with # or //, or lie between /* and */.
#ifndef ANAX_HOST_FORMATS_TRACES_SCANNER_H
#define ANAX_HOST_FORMATS_TRACES_SCANNER_H

#include "host/formats/csv_source.h"
#include "host/formats/traces/builder.h"

// GOAL has no word for it.
#define SHARED_SENDS_COMMENT "// anax: trace_sends=shared"

typedef struct {
    TraceBuilder *builder; // Its line is that of the last word taken.
    CsvSource source;
    const char *unread;
    char word[128]; // The next. Empty at the end, and after a failure.
    size_t line;
    bool starts_line, has_seen_shared_sends, splits_only_at_blanks;
} Scanner;

void scan_next(Scanner *scanner);

// In any letter case.
bool scan_if(Scanner *scanner, const char *word);

// These refuse unless the next word is as asked for, and on the line of the last.
void scan_word(Scanner *scanner, const char *word);
int64_t scan_number(Scanner *scanner, const char *name, int64_t least, int64_t most);
int64_t scan_picoseconds(Scanner *scanner, const char *name, int64_t in_unit);
int64_t scan_time(Scanner *scanner, const char *name, TraceTimeUnit usual); // In picoseconds too.
void scan_line_end(Scanner *scanner);

// For a word that may start a line. A letter of `marks` may come before the number, or after it.
int64_t scan_marked(Scanner *scanner, const char *marks, const char *name, int64_t least,
                    int64_t most);

// On the next word's line, from that word on.
size_t scan_words_left(const Scanner *scanner);

// Reads on to the end, whatever follows. Returns how many lines, from the next word's on, have at
// least so many words, and if asked a number first.
size_t scan_rest(Scanner *scanner, size_t least_words, bool needs_number);

// Refuses the next word.
void scan_unexpected(Scanner *scanner, const char *expected);

#endif
