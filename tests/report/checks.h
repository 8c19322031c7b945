// What the tests of this folder include.
#ifndef ANAX_TESTS_REPORT_CHECKS_H
#define ANAX_TESTS_REPORT_CHECKS_H

#include "tests/support/program.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include <cmocka.h>

static inline void write_in_folder(const char *folder, const char *name, const char *text) {
    mkdir(folder, 0777);
    write_file(formatted("%s/%s", folder, name), text);
}

static inline size_t count_of(const char *text, const char *phrase) {
    size_t count = 0;
    for (; (text = strstr(text, phrase)); text++) {
        count++;
    }
    return count;
}

#define assert_refused(run, ...)                   \
    do {                                           \
        ProgramRun refused = (run);                \
        assert_mentions(refused.err, __VA_ARGS__); \
        assert_int_equal(refused.status, 2);       \
    } while (0)

#endif
