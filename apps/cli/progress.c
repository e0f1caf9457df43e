#include "progress.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define SECONDS_BETWEEN_DRAWS 0.1
#define FULL_BAR "####################"

enum { BAR_WIDTH = sizeof FULL_BAR - 1, LINE_WIDTH = 79 };

double progress_clock(void)
{
    struct timespec now;
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

progress progress_begin(bool is_wanted)
{
    double now = progress_clock();
    return (progress){
        .is_wanted = is_wanted && isatty(STDERR_FILENO), .began = now, .next_draw = now};
}

static bool is_due(const progress *bar)
{
    return bar->is_wanted && progress_clock() >= bar->next_draw;
}

void progress_say(progress *bar, double share, const char *format, ...)
{
    if (!is_due(bar)) {
        return;
    }
    char words[LINE_WIDTH - BAR_WIDTH - 2];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(words, sizeof words, format, values);
    va_end(values);
    (void)fprintf(stderr, "\r[%-*.*s] %-*s\r", BAR_WIDTH, (int)(share * BAR_WIDTH), FULL_BAR,
                  (int)sizeof words - 1, words);
    bar->is_drawn = true;
    bar->next_draw = progress_clock() + SECONDS_BETWEEN_DRAWS;
}

void progress_show(progress *bar, double done, double total)
{
    if (!is_due(bar)) {
        return;
    }
    double share = done / total;
    double spent = progress_clock() - bar->began;
    char wait[48] = "";
    if (spent > 1) {
        (void)snprintf(wait, sizeof wait, ", about %.0f s to wait", spent * (1 - share) / share);
    }
    progress_say(bar, share, "%3d%%  %.1f of %.1f s%s", (int)(100 * share), done, total, wait);
}

void progress_end(progress *bar)
{
    if (bar->is_drawn) {
        (void)fprintf(stderr, "%*s\r", LINE_WIDTH, "");
    }
    bar->is_drawn = false;
}
