#include "write/draft.h"

#include <stdlib.h>
#include <string.h>

#include "text/spelling.h"

static sc_swap *swaps_of(const sc_draft *draft, size_t *out_count)
{
    *out_count = draft->swaps.size / sizeof(sc_swap);
    return (sc_swap *)draft->swaps.bytes;
}

void sc_draft_start(sc_draft *draft, plumb_document *document, plumb_scene_error *error)
{
    const sc_outline *outline = &document->outline;
    const sc_span *root = outline->root;
    const char *text = outline->source.tidy.bytes;
    const char *extension = strrchr(document->path, '.');
    bool looks_like_json = root->children > 0 ? text[root[1].start] == '"'
                                              : extension && sc_same_word(extension, ".json");
    sc_style style = {.json = !root->is_block && looks_like_json,
                      .ascii = !outline->source.is_utf8};
    *draft = (sc_draft){.document = document,
                        .now = outline,
                        .page = {.text = text, .style = style},
                        .error = error};
}

sc_mark sc_draft_mark(const sc_draft *draft, const sc_span *span)
{
    return draft->now == &draft->own ? SC_NOWHERE
                                     : sc_mark_of_offset(&draft->now->source.tidy, span->start);
}

bool sc_draft_has_room(const sc_draft *draft, const sc_span *span)
{
    size_t count = 0;
    const sc_swap *swaps = swaps_of(draft, &count);
    return count == 0 || span >= sc_after(swaps[count - 1].near);
}

plumb_status sc_draft_expect(sc_draft *draft, sc_swap meant)
{
    size_t size = draft->swaps.size;
    sc_append(&draft->swaps, &meant, sizeof meant);
    if (draft->swaps.size == size) {
        sc_outline_free(&meant.owner);
        return SC_NO_MEMORY(draft->error);
    }
    return PLUMB_OK;
}

/* Steps over the next spans of an outline, if they are these. */
static bool take_spans(const sc_outline *outline, size_t *next, const sc_span *wanted, size_t count,
                       int depth_shift)
{
    for (size_t i = 0; i < count; i++, ++*next) {
        if (!wanted || *next == outline->count ||
            !sc_same_scalar(&wanted[i], &outline->spans[*next]) ||
            wanted[i].depth + depth_shift != outline->spans[*next].depth) {
            return false;
        }
    }
    return true;
}

static bool came_out_right(const sc_draft *draft, const sc_outline *after)
{
    size_t count = 0;
    const sc_swap *swaps = swaps_of(draft, &count);
    const sc_span *kept = draft->now->spans;
    size_t next = 0;
    for (const sc_swap *swap = swaps; swap < swaps + count; swap++) {
        if (!take_spans(after, &next, kept, (size_t)(swap->old - kept), 0) ||
            !take_spans(after, &next, swap->fresh, swap->fresh_count,
                        swap->fresh ? swap->depth - swap->fresh->depth : 0)) {
            return false;
        }
        kept = swap->old + swap->old_count;
    }
    size_t rest = draft->now->count - (size_t)(kept - draft->now->spans);
    return take_spans(after, &next, kept, rest, 0) && next == after->count;
}

static void drop_swaps(sc_draft *draft)
{
    size_t count = 0;
    sc_swap *swaps = swaps_of(draft, &count);
    for (size_t i = 0; i < count; i++) {
        sc_outline_free(&swaps[i].owner);
    }
    free(swaps);
    draft->swaps = (sc_buffer){0};
}

plumb_status sc_draft_flush(sc_draft *draft)
{
    size_t count = 0;
    const sc_swap *swaps = swaps_of(draft, &count);
    if (count == 0) {
        return PLUMB_OK;
    }
    sc_buffer bytes;
    sc_plan_apply(&draft->page.plan, &draft->now->source, &bytes);
    sc_outline after = {0};
    plumb_status status = bytes.failed
                              ? SC_NO_MEMORY(draft->error)
                              : sc_outline_read(bytes.bytes, bytes.size, &after, draft->error);
    free(bytes.bytes);
    if (status == PLUMB_ERROR_VALUE || (status == PLUMB_OK && !came_out_right(draft, &after))) {
        status =
            SC_REFUSE(draft->error, count == 1 ? sc_draft_mark(draft, swaps->near) : SC_NOWHERE,
                      "this cannot be changed safely as its YAML is written; write it with "
                      "plain keys and values, or change it by hand");
    }
    drop_swaps(draft);
    sc_outline_free(status == PLUMB_OK ? &draft->own : &after);
    if (status == PLUMB_OK) {
        draft->own = after;
        draft->now = &draft->own;
        draft->page.text = after.source.tidy.bytes;
    }
    return status;
}

plumb_status sc_draft_finish(sc_draft *draft, plumb_status outcome)
{
    outcome = outcome == PLUMB_OK ? sc_draft_flush(draft) : outcome;
    if (outcome == PLUMB_OK && draft->now == &draft->own) {
        sc_outline_free(&draft->document->outline);
        draft->document->outline = draft->own;
    } else {
        sc_outline_free(&draft->own);
    }
    drop_swaps(draft);
    free(draft->page.plan.splices.bytes);
    free(draft->page.plan.pen.text.bytes);
    return outcome;
}
