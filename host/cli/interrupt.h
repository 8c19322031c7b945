// Ctrl-C, SIGTERM and a closed terminal stop a run in good order. A second signal ends it at once.
#ifndef ANAX_HOST_CLI_INTERRUPT_H
#define ANAX_HOST_CLI_INTERRUPT_H

#include "anax/anax.h"

// NULL stops the watching.
void stop_on_interrupt(AnaxRunner *runner);

bool was_interrupted(void);

// Dies of the signal that came, if one did, so that a shell's loop stops too.
void pass_interrupt_on(void);

// For runs of users' modules, whose mistakes in C can crash the program: says so before it dies.
void explain_crashes(void);

#endif
