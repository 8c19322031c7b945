// A progress bar on standard error.
#ifndef ANAX_HOST_CLI_PROGRESS_H
#define ANAX_HOST_CLI_PROGRESS_H

#include <stdbool.h>

typedef struct {
    double started_at, drawn_at; // Seconds.
    double share;
    int drawn_width; // 0 while the bar is off the screen.
} ProgressBar;

// True on a terminal, unless the output goes to another program, which may write there too.
bool progress_is_wanted(void);

ProgressBar progress_start(void);

// Draws a few times a second at most.
void progress_update(ProgressBar *bar, double share);

// For printing something else: erase the bar, print, and draw it again.
void progress_erase(ProgressBar *bar);
void progress_draw(ProgressBar *bar);

#endif
