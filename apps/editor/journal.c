#include "editor/journal.h"

#include <stdio.h>
#include <string.h>

#include "base/scalar.h"
#include "plumb/event.h"

enum { LOOK_BACK = 4 }; /* entries among which a repeat is recognised */

static const char *character_name(const plumb_scene *scene, plumb_character_id id)
{
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    for (uint32_t i = 0; i < contents->character_count; i++) {
        if (contents->characters[i].id.bits == id.bits) {
            return contents->characters[i].name;
        }
    }
    return NULL;
}

static bool is_distance(uint32_t type)
{
    return type == PLUMB_EVENT_SLIPPED || type == PLUMB_EVENT_SPOOLED;
}

static bool is_chatty(uint32_t type)
{
    return is_distance(type) || type == PLUMB_EVENT_CONTACT || type == PLUMB_EVENT_BEND_ADDED ||
           type == PLUMB_EVENT_BEND_REMOVED;
}

static void write_entry(journal *log, const journal_entry *entry)
{
    for (uint32_t back = 1; back <= pl_min_u32(log->written, LOOK_BACK); back++) {
        journal_entry *earlier = &log->entries[(log->written - back) % JOURNAL_ENTRIES];
        if (!is_chatty(earlier->type)) {
            break;
        }
        if (earlier->type == entry->type && earlier->time <= entry->time &&
            strcmp(earlier->subject, entry->subject) == 0) {
            earlier->repeats++;
            earlier->value = entry->value + (is_distance(entry->type) ? earlier->value : 0);
            return;
        }
    }
    log->entries[log->written++ % JOURNAL_ENTRIES] = *entry;
}

void journal_record(journal *log, const plumb_scene *scene)
{
    const plumb_world *world = plumb_scene_world(scene);
    uint32_t count = 0;
    (void)plumb_world_read_events(world, NULL, 0, &count);
    log->events.count = 0;
    plumb_event *events = count ? buffer_extend(&log->events, sizeof *events, count) : NULL;
    if (!events || plumb_world_read_events(world, events, count, &count) != PLUMB_OK) {
        return;
    }
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    for (uint32_t i = count > JOURNAL_ENTRIES ? count - JOURNAL_ENTRIES : 0; i < count; i++) {
        const plumb_event *event = &events[i];
        const char *name = event->rope.bits ? plumb_scene_rope_name(scene, event->rope)
                                            : character_name(scene, event->character);
        const char *body = event->body.bits ? plumb_scene_body_name(scene, event->body) : NULL;
        journal_entry entry = {(double)contents->steps / contents->rate, event->type, 1,
                               event->value, ""};
        (void)snprintf(entry.subject, sizeof entry.subject, "%s%s%s", name ? name : "",
                       body ? ", " : "", body ? body : "");
        write_entry(log, &entry);
    }
}

uint32_t journal_count(const journal *log) { return pl_min_u32(log->written, JOURNAL_ENTRIES); }

const journal_entry *journal_at(const journal *log, uint32_t index)
{
    return &log->entries[(log->written - journal_count(log) + index) % JOURNAL_ENTRIES];
}

phrase journal_reading(const journal_entry *entry)
{
    switch (entry->type) {
    case PLUMB_EVENT_JUMPED:
    case PLUMB_EVENT_LANDED:
        return phrase_of("%.1f m/s", entry->value);
    case PLUMB_EVENT_CONTACT:
    case PLUMB_EVENT_BROKE:
        return phrase_of("%.1f N", entry->value);
    case PLUMB_EVENT_TIED:
    case PLUMB_EVENT_UNTIED:
        return phrase_of("%.1f turns", entry->value);
    default:
        return is_distance(entry->type) ? phrase_of("%.2f m", entry->value) : (phrase){""};
    }
}

void journal_free(journal *log) { buffer_free(&log->events); }

void timing_add(timing *series, double seconds)
{
    series->samples[series->taken++ % TIMING_SAMPLES] = (float)(seconds * 1000);
}

void timing_summarise(const timing *series, float *out_mean, float *out_worst)
{
    uint32_t count = pl_min_u32(series->taken, TIMING_SAMPLES);
    *out_mean = *out_worst = 0;
    for (uint32_t i = 0; i < count; i++) {
        *out_mean += series->samples[i] / (float)count;
        *out_worst = pl_max(*out_worst, series->samples[i]);
    }
}
