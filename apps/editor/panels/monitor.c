/* The event log, and the timings. */
#include "base/scalar.h"
#include "editor/panels/panels.h"
#include "plumb/event.h"

static void show_entry(void *context, uint32_t index)
{
    const journal_entry *entry = journal_at(context, index);
    ui_text(UI_DIM, phrase_of("%.2f s", entry->time).text);
    ui_same_line(62);
    ui_text(UI_ACCENT, plumb_event_name(entry->type));
    ui_same_line(0);
    ui_text(UI_PLAIN, entry->subject);
    ui_same_line(0);
    phrase repeats = phrase_of("  ×%lu", (unsigned long)entry->repeats);
    ui_text(UI_DIM,
            phrase_of("%s%s", journal_reading(entry).text, entry->repeats > 1 ? repeats.text : "")
                .text);
}

void panels_events(editor *tools)
{
    ui_text(UI_DIM, journal_count(&tools->log) > 0 ? "Events" : "Events: none so far");
    ui_begin_list("entries");
    ui_rows(journal_count(&tools->log), show_entry, &tools->log);
    ui_end_list(true);
}

void panels_timings(const editor *tools)
{
    static const char *const names[TIMING_KINDS] = {"Bodies", "Ropes", "Frame"};
    static const char *const helps[TIMING_KINDS] = {
        "The first half of a step: gravity, characters, the ropes' loads and the host's own step",
        "The second half of a step: the ropes' nodes, on the workers",
        "From one picture to the next"};
    const float columns[] = {58, 122, 186};
    ui_text(UI_DIM, plumb_scene_read(tools->work->scene)->host);
    ui_same_line(columns[0]);
    ui_text(UI_DIM, "mean");
    ui_same_line(columns[1]);
    ui_text(UI_DIM, "worst (ms)");
    for (timing_kind kind = 0; kind < TIMING_KINDS; kind++) {
        const timing *series = &tools->log.timings[kind];
        float figures[2];
        timing_summarise(series, &figures[0], &figures[1]);
        ui_label(UI_PLAIN, names[kind]);
        ui_tooltip(helps[kind]);
        for (int i = 0; i < 2; i++) {
            ui_same_line(columns[i]);
            ui_label(UI_PLAIN, phrase_of("%.*f", figures[i] < 10 ? 3 : 1, figures[i]).text);
        }
        ui_same_line(columns[2]);
        ui_plot(series->samples, TIMING_SAMPLES, series->taken % TIMING_SAMPLES,
                pl_max(figures[1], 0.1f));
    }
}
