// The program's commands. argv[0] is the command's name, and each returns the exit status.
#ifndef ANAX_HOST_CLI_COMMANDS_H
#define ANAX_HOST_CLI_COMMANDS_H

enum {
    EXIT_DONE = 0,
    EXIT_FAILED = 1,   // A point deadlocked or failed, or output could not be written.
    EXIT_BAD_INPUT = 2 // Nothing ran.
};

int command_run(int argc, char **argv);
int command_keys(int argc, char **argv);
int command_check(int argc, char **argv);
int command_bench(int argc, char **argv);

#endif
