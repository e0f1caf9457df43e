/* A progress bar on standard error, drawn only on a terminal. */
#ifndef PLUMB_CLI_PROGRESS_H
#define PLUMB_CLI_PROGRESS_H

#include "base/check.h"

typedef struct progress {
    bool is_wanted, is_drawn;
    double began, next_draw;
} progress;

/* Seconds on a clock that never goes back. */
double progress_clock(void);

progress progress_begin(bool is_wanted);
/* A bar that is full by `share`, from 0 to 1, with some words after it. */
PL_PRINTF(3, 4) void progress_say(progress *bar, double share, const char *format, ...);
/* How many simulated seconds are done, of how many. */
void progress_show(progress *bar, double done, double total);
/* Wipes the bar, so that what comes next starts on a clean line. */
void progress_end(progress *bar);

#endif
