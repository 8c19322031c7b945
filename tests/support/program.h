// Runs the program as a user would, and reads what it wrote. Every text returned here lasts until
// the test ends, and anything that goes wrong fails the test.
#ifndef ANAX_TESTS_SUPPORT_PROGRAM_H
#define ANAX_TESTS_SUPPORT_PROGRAM_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

// Declares a cmocka test that runs in an empty temporary folder. All below needs it.
#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_enter, scratch_leave)
int scratch_enter(void **state);
int scratch_leave(void **state);

void write_file(const char *path, const char *text);
void write_bytes(const char *path, const void *bytes, size_t count);
const char *read_file(const char *path);

__attribute__((format(printf, 1, 2))) const char *formatted(const char *format, ...);

// Frees the block when the test ends.
void *freed_later(void *block);

typedef struct {
    bool emulated; // ANAX_EMULATED_PROGRAM. The real program sees no GPU, even if there is one.
    bool out_on_terminal, err_on_terminal; // Otherwise each goes to a pipe.
    unsigned short terminal_width;
    const char *out_path;       // Sends standard output to a file instead.
    const char *environment[4]; // NAME=value, in place of what the test inherited.
    // Runs once the program has started. If it sends a fatal signal, the status is 128 + its
    // number.
    void (*meanwhile)(pid_t program, void *context);
    void *context;
} ProgramOptions;

typedef struct {
    int status;
    const char *out, *err; // When both go to the terminal, `out` holds all that it got.
} ProgramRun;

// The arguments follow the program's name, and end with NULL.
ProgramRun program_run(ProgramOptions options, const char *const *arguments);

#define ANAX_WITH(options, ...) program_run(options, (const char *const[]){__VA_ARGS__, NULL})
#define ANAX(...) ANAX_WITH((ProgramOptions){0}, __VA_ARGS__)

// Both require strict CSV with as many cells in each row as in the header. Row 0 follows it.
size_t csv_row_count(const char *csv);
const char *csv_cell(const char *csv, size_t row, const char *column);

void expect_phrases(const char *text, const char *const *phrases, const char *file, int line);
#define assert_mentions(text, ...) \
    expect_phrases(text, (const char *const[]){__VA_ARGS__, NULL}, __FILE__, __LINE__)

#endif
