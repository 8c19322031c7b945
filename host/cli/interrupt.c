#include "host/cli/interrupt.h"

#include "core/clock.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

// `timeout` and Slurm may signal both a process and its group, which is one request and not two.
static const double SECONDS_OF_ONE_REQUEST = 0.5;

static AnaxRunner *_Atomic watched;
static atomic_int caught;
static _Atomic double caught_at;

static void die_of(int signal_number) {
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void on_signal(int signal_number) {
    AnaxRunner *runner = watched;
    if (!runner || (caught && seconds_now() - caught_at > SECONDS_OF_ONE_REQUEST)) {
        die_of(signal_number);
    } else if (!caught) {
        caught_at = seconds_now();
        caught = signal_number;
        anax_runner_stop(runner);
    }
}

void stop_on_interrupt(AnaxRunner *runner) {
    watched = runner;
    for (size_t index = 0; runner && index < sizeof SIGNALS / sizeof *SIGNALS; index++) {
        struct sigaction before;
        // One that is ignored, as under nohup, stays so.
        if (sigaction(SIGNALS[index], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(SIGNALS[index],
                      &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, NULL);
        }
    }
}

bool was_interrupted(void) {
    return caught != 0;
}

void pass_interrupt_on(void) {
    if (caught) {
        fflush(stdout);
        die_of(caught);
    }
}

static void on_crash(int signal_number) {
    const char *text =
        signal_number == SIGFPE
            ? "anax: crashed on a division by zero, most likely in a module; look at each / and %\n"
            : "anax: crashed on a bad address, most likely in a module; look at each array's index\n";
    (void)!write(STDERR_FILENO, text, strlen(text));
    die_of(signal_number);
}

void explain_crashes(void) {
    signal(SIGFPE, on_crash);
    signal(SIGSEGV, on_crash);
}
