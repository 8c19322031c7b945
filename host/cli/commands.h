// The program's commands. argv[0] is the command's name, and each returns the exit status.
#ifndef ANAX_HOST_CLI_COMMANDS_H
#define ANAX_HOST_CLI_COMMANDS_H

#include "anax/status.h"

enum {
    EXIT_DONE = 0,
    EXIT_FAILED = 1,   // A point deadlocked or failed, or output could not be written.
    EXIT_BAD_INPUT = 2 // Nothing ran.
};

// For a command that did not succeed.
static inline int exit_status_of(AnaxStatus status) {
    return status == ANAX_BAD_INPUT ? EXIT_BAD_INPUT : EXIT_FAILED;
}

int command_run(int argc, char **argv);
int command_resume(int argc, char **argv);
int command_submit(int argc, char **argv);
int command_status(int argc, char **argv);
int command_merge(int argc, char **argv);
int command_report(int argc, char **argv);
int command_diff(int argc, char **argv);
int command_export(int argc, char **argv);
int command_convert(int argc, char **argv);
int command_inspect(int argc, char **argv);
int command_topology(int argc, char **argv);
int command_new(int argc, char **argv);
int command_new_package(int argc, char **argv);
int command_keys(int argc, char **argv);
int command_check(int argc, char **argv);
int command_bench(int argc, char **argv);

#endif
