#include "host/cli/progress.h"

#include "core/clock.h"
#include "host/cli/terminal.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static const char FULL_BAR[] = "##############################";
static const double SECONDS_BETWEEN_DRAWS = 0.1;
static const double SECONDS_BEFORE_ESTIMATE = 2;
static const double SHARE_BEFORE_ESTIMATE = 1e-5;

bool progress_is_wanted(void) {
    struct stat output;
    return isatty(STDERR_FILENO) && fstat(STDOUT_FILENO, &output) == 0 &&
           !S_ISFIFO(output.st_mode) && !S_ISSOCK(output.st_mode);
}

ProgressBar progress_start(void) {
    return (ProgressBar){.started_at = seconds_now()};
}

void progress_draw(ProgressBar *bar) {
    bar->drawn_at = seconds_now();
    double elapsed = bar->drawn_at - bar->started_at;
    char estimate[40] = "";
    if (elapsed > SECONDS_BEFORE_ESTIMATE && bar->share > SHARE_BEFORE_ESTIMATE) {
        long left = (long)(elapsed * (1 - bar->share) / bar->share);
        snprintf(estimate, sizeof estimate, "  %ld:%02ld:%02ld left", left / 3600, left / 60 % 60,
                 left % 60);
    }
    int cells = sizeof FULL_BAR - 1;
    char line[96];
    int width = snprintf(line, sizeof line, "%3d%% [%-*.*s]%s", (int)(bar->share * 100), cells,
                         (int)(bar->share * cells), FULL_BAR, estimate);
    // A line that wraps cannot be erased with a carriage return.
    int room = terminal_width(STDERR_FILENO) - 1;
    width = width < room ? width : room;
    bar->drawn_width = width > bar->drawn_width ? width : bar->drawn_width;
    fprintf(stderr, "\r%-*.*s", bar->drawn_width, width, line);
}

void progress_update(ProgressBar *bar, double share) {
    bar->share = share < 1 ? share : 1;
    if (seconds_now() - bar->drawn_at >= SECONDS_BETWEEN_DRAWS) {
        progress_draw(bar);
    }
}

void progress_erase(ProgressBar *bar) {
    if (bar->drawn_width > 0) {
        fprintf(stderr, "\r%*s\r", bar->drawn_width, "");
        bar->drawn_width = 0;
    }
}
