/* What has lately happened in a scene, and how long its steps and frames took. */
#ifndef EDITOR_JOURNAL_H
#define EDITOR_JOURNAL_H

#include "editor/items.h"

enum { JOURNAL_ENTRIES = 500, TIMING_SAMPLES = 180 };

typedef struct journal_entry {
    double time;   /* of the scene, at the first */
    uint32_t type; /* PLUMB_EVENT_... */
    uint32_t repeats;
    float value;      /* the last's; or their sum, for distances */
    char subject[96]; /* what it happened to, and on */
} journal_entry;

/* The latest samples, in milliseconds, in a ring. */
typedef struct timing {
    float samples[TIMING_SAMPLES];
    uint32_t taken;
} timing;

typedef enum timing_kind { TIMING_HOST, TIMING_ROPES, TIMING_FRAME, TIMING_KINDS } timing_kind;

/* All zeros is an empty one. */
typedef struct journal {
    journal_entry entries[JOURNAL_ENTRIES];
    uint32_t written;
    buffer events;
    timing timings[TIMING_KINDS];
} journal;

/* Takes the events of the step that has just finished. One that comes again and again, as a slip
 * does, stays one entry. */
void journal_record(journal *log, const plumb_scene *scene);
uint32_t journal_count(const journal *log);
/* From 0, the oldest that is kept. */
const journal_entry *journal_at(const journal *log, uint32_t index);
/* Its value with a unit, such as "3.2 m/s"; or empty. */
phrase journal_reading(const journal_entry *entry);
void journal_free(journal *log);

void timing_add(timing *series, double seconds);
/* Both are 0 while there are no samples. */
void timing_summarise(const timing *series, float *out_mean, float *out_worst);

#endif
