#include "bench/apart.h"

#include "core/clock.h"
#include "host/cli/message.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

void print_apart_header(const char *unit) {
    printf(isatty(STDOUT_FILENO) ? "%-7s %8s %8s %9s\n" : "%s,%s,%s,%s\n", "step", unit, "seconds",
           "peak_mib");
}

bool time_apart(const char *step, unsigned count, bool (*work)(const void *), const void *context) {
    const double start = seconds_now();
    fflush(stdout);
    const pid_t child = fork();
    if (child == 0) {
        _exit(!work(context));
    }
    int ending = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &ending, 0, &usage) != child || ending != 0) {
        print_message("the step \"%s\" of size %u did not finish", step, count);
        return false;
    }
    printf(isatty(STDOUT_FILENO) ? "%-7s %8u %8.2f %9.1f\n" : "%s,%u,%.2f,%.1f\n", step, count,
           seconds_now() - start, (double)usage.ru_maxrss / 1024);
    return true;
}
