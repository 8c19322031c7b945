// What the tests of the command line share.
#ifndef ANAX_TESTS_CLI_RUNS_H
#define ANAX_TESTS_CLI_RUNS_H

#include "tests/support/program.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

#define BRIEF_RUN "run", "h=1", "global_latency=20", "warmup=100", "cycles=300"

#define DEADLOCKING_RUN                                                               \
    "run", "routing=valiant", "allow_deadlock=yes", "global_vcs=1", "local_buffer=8", \
        "global_buffer=8", "load=1", "warmup=0", "cycles=2000"

#define ON_CPU "--backend", "cpu"

// Returns the standard output.
static inline const char *succeeded(ProgramRun run) {
    if (run.status != 0) {
        fail_msg("exit status %d:\n%s%s", run.status, run.out, run.err);
    }
    return run.out;
}

// Returns the one line of standard error.
static inline const char *refused(ProgramRun run) {
    assert_int_equal(run.status, 2);
    assert_string_equal(run.out, "");
    assert_string_equal(run.err + strcspn(run.err, "\n"), "\n");
    return run.err;
}

#endif
