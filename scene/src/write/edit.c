/* An edit is a few small changes: first those that stop its place being shared with any other, and
 * then the edit itself. */
#include <stdlib.h>
#include <string.h>

#include "write/draft.h"

typedef enum edit_verb { EDIT_SET, EDIT_INSERT, EDIT_REMOVE } edit_verb;

typedef struct edit {
    edit_verb verb;
    const char *place;
    uint32_t position;
    const char *value; /* on one line, and known to be a single value */
    bool is_done;
    sc_draft *draft;
} edit;

#define REFUSE(job, span, ...)                                                                     \
    SC_REFUSE((job)->draft->error, sc_draft_mark((job)->draft, span), __VA_ARGS__)

/* ---- Single changes. Each takes its new value as text in a pen, which it frees. ---- */

static plumb_status read_pen(edit *job, sc_pen pen, sc_outline *out)
{
    *out = (sc_outline){0};
    plumb_status status =
        pen.text.failed ? SC_NO_MEMORY(job->draft->error)
                        : sc_outline_read(pen.text.bytes, pen.text.size, out, job->draft->error);
    free(pen.text.bytes);
    if (status != PLUMB_OK) {
        sc_outline_free(out);
    }
    return status;
}

static sc_pen copy_of(const sc_span *value)
{
    sc_pen pen = {0};
    sc_put_inline(&pen, value, (sc_style){0});
    return pen;
}

static plumb_status expect_in_place_of(edit *job, const sc_span *old, sc_outline value)
{
    return sc_draft_expect(
        job->draft, (sc_swap){old, value.root, old->size, value.count, old->depth, old, value});
}

static plumb_status replace(edit *job, const sc_span *old, sc_pen text)
{
    sc_outline value;
    PL_TRY(read_pen(job, text, &value));
    sc_plan_replace(&job->draft->page, old, value.root);
    return expect_in_place_of(job, old, value);
}

/* The text is a collection of the same kind, with the one entry. */
static plumb_status insert(edit *job, const sc_span *collection, const sc_span *before, sc_pen text)
{
    sc_outline holder;
    PL_TRY(read_pen(job, text, &holder));
    sc_plan_insert(&job->draft->page, collection, before, holder.root + 1);
    return sc_draft_expect(job->draft,
                           (sc_swap){before ? before : sc_after(collection), holder.root + 1, 0,
                                     holder.count - 1, collection->depth + 1, collection, holder});
}

static plumb_status remove_value(edit *job, const sc_span *value)
{
    const sc_span *collection = sc_parent(value);
    bool is_list = collection->kind == PLUMB_DOCUMENT_LIST;
    const sc_span *entry = is_list ? value : value - 1; /* it was found by a key that is a word */
    uint32_t count = (uint32_t)(sc_after(value) - entry);
    if (collection->is_block && count + 1 == collection->size) {
        if (!sc_parent(collection)) {
            return REFUSE(job, entry, "a scene needs one key at least");
        }
        sc_pen nothing = {0};
        sc_put(&nothing, is_list ? "[]" : "{}");
        return replace(job, collection, nothing);
    }
    sc_plan_remove(&job->draft->page, entry);
    return sc_draft_expect(job->draft, (sc_swap){.old = entry, .old_count = count, .near = value});
}

static plumb_status hand_over(edit *job, const sc_span *anchored)
{
    sc_outline copy;
    PL_TRY(read_pen(job, copy_of(anchored), &copy));
    sc_plan_hand_over(&job->draft->page, anchored);
    return expect_in_place_of(job, anchored + anchored->first_alias, copy);
}

/* ---- Choosing the next change ---- */

static void put_key(sc_pen *pen, const char *key)
{
    sc_span name = {.kind = PLUMB_DOCUMENT_SCALAR, .is_quoted = true, .size = 1, .text = key};
    sc_put(pen, "{");
    sc_put_inline(pen, &name, (sc_style){0});
    sc_put(pen, ": ");
}

static plumb_status adopt(edit *job, const sc_span *mapping, const char *key, const sc_span *value)
{
    sc_pen pen = {0};
    put_key(&pen, key);
    sc_put_inline(&pen, value, (sc_style){0});
    sc_put(&pen, "}");
    return insert(job, mapping, NULL, pen);
}

/* The last within a span, itself included, that an alias stands for; or null. */
static const sc_span *find_anchored(const sc_span *span)
{
    for (uint32_t i = span->size; i-- > 0;) {
        if (span[i].first_alias) {
            return &span[i];
        }
    }
    return NULL;
}

/* The first key that a merge key's value offers, and the mapping does not spell out; or null. */
// NOLINTNEXTLINE(misc-no-recursion): no deeper than the text nests
static const char *find_borrowed_key(const sc_span *mapping, const sc_span *lender)
{
    lender = sc_resolve(lender);
    bool is_list = lender->kind == PLUMB_DOCUMENT_LIST;
    const char *key = NULL;
    for (const sc_span *entry = lender + 1; !key && entry < sc_after(lender);
         entry = sc_after(is_list ? entry : sc_after(entry))) {
        const char *name = sc_resolve(entry)->text;
        if (is_list || strcmp(name, "<<") == 0) {
            key = find_borrowed_key(mapping, is_list ? entry : sc_after(entry));
        } else if (*name && !sc_own_value(mapping, name)) {
            key = name;
        }
    }
    return key;
}

/* A merged key can go only if the merge does, so the mapping first takes over all that it brings.
 */
static plumb_status undo_merge(edit *job, const sc_span *mapping)
{
    const sc_span *lender = sc_own_value(mapping, "<<");
    const char *key = find_borrowed_key(mapping, lender);
    const sc_span *value = key ? sc_merged_value(mapping, key) : NULL;
    if (value) {
        return adopt(job, mapping, key, value);
    }
    const sc_span *anchored = find_anchored(lender);
    return anchored ? hand_over(job, anchored) : remove_value(job, lender);
}

static plumb_status refuse_position(edit *job, const sc_span *span, uint32_t position)
{
    bool is_list = span->kind == PLUMB_DOCUMENT_LIST;
    return REFUSE(job, span, "'%.100s' asks for position %lu, counting from 0, of a list of %lu",
                  job->place, (unsigned long)position,
                  (unsigned long)(is_list ? span->children : 0));
}

/* Makes the steps that are missing, from `rest` on, in a mapping or in the place of nothing. */
static plumb_status create(edit *job, const sc_span *span, const char *rest)
{
    bool is_item = job->verb == EDIT_INSERT;
    uint32_t missing = is_item && job->position > 0 ? job->position : PLUMB_SCENE_NONE;
    sc_pen pen = {0};
    size_t levels = 0;
    for (sc_step step; sc_take_step(rest, &step); rest = step.rest, levels++) {
        missing = missing == PLUMB_SCENE_NONE ? step.position : missing;
        put_key(&pen, step.key);
    }
    if (missing != PLUMB_SCENE_NONE) {
        free(pen.text.bytes);
        return refuse_position(job, span, missing);
    }
    sc_put(&pen, is_item ? "[" : "");
    sc_put(&pen, job->value);
    sc_put(&pen, is_item ? "]" : "");
    for (; levels > 0; levels--) {
        sc_put(&pen, "}");
    }
    job->is_done = true;
    return span->kind == PLUMB_DOCUMENT_MAPPING ? insert(job, span, NULL, pen)
                                                : replace(job, span, pen);
}

static plumb_status change_value(edit *job, const sc_span *span)
{
    const sc_span *anchored = find_anchored(span);
    if (anchored) {
        return hand_over(job, anchored);
    }
    job->is_done = true;
    if (job->verb == EDIT_REMOVE) {
        return remove_value(job, span);
    }
    sc_pen pen = {0};
    sc_put(&pen, job->value);
    return replace(job, span, pen);
}

static plumb_status add_item(edit *job, const sc_span *list)
{
    if (list->kind != PLUMB_DOCUMENT_LIST) {
        return REFUSE(job, list, "'%.100s' is not a list", job->place);
    }
    if (job->position > list->children && job->position != PLUMB_SCENE_NONE) {
        return refuse_position(job, list, job->position);
    }
    sc_pen pen = {0};
    sc_put(&pen, "[");
    sc_put(&pen, job->value);
    sc_put(&pen, "]");
    job->is_done = true;
    return insert(job, list, sc_child(list, job->position), pen);
}

/* A pair alone in a list, as [a: 1], has no braces to put more in. */
static bool lacks_braces(const edit *job, const sc_span *span)
{
    return span->kind == PLUMB_DOCUMENT_MAPPING && !span->is_block &&
           job->draft->now->source.tidy.bytes[span->content] != '{';
}

/* Walks toward the place, and makes the first change that is needed. */
static plumb_status change_once(edit *job)
{
    const sc_span *span = job->draft->now->root;
    for (const char *rest = job->place; *rest || job->verb == EDIT_INSERT;) {
        sc_step step;
        if (span->first_alias) {
            return hand_over(job, span);
        }
        if (span->kind == SC_ALIAS || lacks_braces(job, span)) {
            const sc_span *anchored = find_anchored(span);
            return anchored ? hand_over(job, anchored) : replace(job, span, copy_of(span));
        }
        if (span->kind == PLUMB_DOCUMENT_EMPTY) {
            return create(job, span, rest);
        }
        if (!sc_take_step(rest, &step)) {
            return add_item(job, span);
        }
        const sc_span *next = NULL;
        if (span->kind == PLUMB_DOCUMENT_MAPPING) {
            const sc_span *merged = sc_merged_value(span, step.key);
            next = sc_own_value(span, step.key);
            if (merged && job->verb == EDIT_REMOVE && !*step.rest) {
                return undo_merge(job, span);
            }
            if (!next) {
                bool reaches_in = merged && (*step.rest || job->verb == EDIT_INSERT);
                return reaches_in ? adopt(job, span, step.key, merged) : create(job, span, rest);
            }
        } else if (span->kind != PLUMB_DOCUMENT_LIST || step.position == PLUMB_SCENE_NONE) {
            return REFUSE(job, span, "'%.100s' looks for '%s' in something that is not a %s",
                          job->place, step.key,
                          step.position == PLUMB_SCENE_NONE ? "mapping" : "list");
        } else {
            next = sc_child(span, step.position);
        }
        if (!next) {
            return refuse_position(job, span, step.position);
        }
        span = next;
        rest = step.rest;
    }
    return change_value(job, span);
}

/* ---- The public calls ---- */

static plumb_status check_place(const char *place, plumb_scene_error *error)
{
    const char *rest = place;
    for (sc_step step; sc_take_step(rest, &step);) {
        rest = step.rest;
    }
    if (*rest || !*place) {
        return SC_REFUSE(error, SC_NOWHERE,
                         "'%.100s' is not a place; give keys and positions, as in ropes/0/length",
                         place);
    }
    return PLUMB_OK;
}

/* Reads the value alone and writes it again, so that it cannot spill into what is round it. */
static plumb_status normalise(const char *value, sc_pen *out, plumb_scene_error *error)
{
    sc_outline outline;
    plumb_status status = sc_outline_read(value, strlen(value), &outline, error);
    for (uint32_t i = 0; status == PLUMB_OK && i < outline.count; i++) {
        if (outline.spans[i].kind == SC_ALIAS || (i > 0 && outline.spans[i].depth == 0)) {
            status = SC_REFUSE(error, SC_NOWHERE, "give one value, with no aliases in it");
        }
    }
    if (status == PLUMB_OK && outline.root) {
        *out = copy_of(outline.root);
    } else {
        sc_put(out, "null");
    }
    error->line = error->column = 0; /* they would be the value's, not the file's */
    sc_outline_free(&outline);
    return status == PLUMB_OK && out->text.failed ? SC_NO_MEMORY(error) : status;
}

static bool changes_nothing(const edit *job)
{
    const sc_span *present = sc_find(job->draft->now->root, job->place);
    if (!present || job->verb != EDIT_SET) {
        return !present && job->verb == EDIT_REMOVE;
    }
    sc_pen copy = copy_of(present);
    bool is_same = !copy.text.failed && strcmp(copy.text.bytes, job->value) == 0;
    free(copy.text.bytes);
    return is_same;
}

/* Whether a value can be set in one change, which leaves those that are waiting alone. */
static bool can_join_others(const edit *job)
{
    const sc_span *span = job->draft->now->root;
    const char *rest = job->place;
    for (sc_step step; sc_take_step(rest, &step); rest = step.rest) {
        if (span->first_alias || !sc_is_collection(span) || lacks_braces(job, span)) {
            return false;
        }
        bool is_list = span->kind == PLUMB_DOCUMENT_LIST;
        const sc_span *next =
            is_list ? sc_child(span, step.position) : sc_own_value(span, step.key);
        if (!next) {
            return !is_list && !sc_merged_value(span, step.key) &&
                   sc_draft_has_room(job->draft, span);
        }
        span = next;
    }
    return !find_anchored(span) && sc_draft_has_room(job->draft, span);
}

static plumb_status make_changes(edit *job)
{
    if (!can_join_others(job)) {
        PL_TRY(sc_draft_flush(job->draft));
    }
    if (changes_nothing(job)) {
        return PLUMB_OK;
    }
    PL_TRY(change_once(job));
    while (!job->is_done) {
        PL_TRY(sc_draft_flush(job->draft));
        PL_TRY(change_once(job));
    }
    return PLUMB_OK;
}

static plumb_status make_edit(edit job)
{
    plumb_scene_error *error = job.draft->error;
    if (!job.place || !job.value) {
        return SC_NULL_ARGUMENT(error);
    }
    PL_TRY(check_place(job.place, error));
    sc_pen value = {0};
    plumb_status status = normalise(job.value, &value, error);
    job.value = value.text.bytes;
    status = status == PLUMB_OK ? make_changes(&job) : status;
    free(value.text.bytes);
    return status;
}

static plumb_status run(plumb_document *document, edit job, const char *const *places,
                        const char *const *values, uint32_t count, plumb_scene_error *out_error)
{
    plumb_scene_error spare;
    plumb_scene_error *error = sc_document_error(plumb_document_path(document), out_error, &spare);
    if (!document || (count > 0 && (!places || !values))) {
        return SC_NULL_ARGUMENT(error);
    }
    sc_draft draft;
    sc_draft_start(&draft, document, error);
    job.draft = &draft;
    plumb_status status = PLUMB_OK;
    for (uint32_t i = 0; status == PLUMB_OK && i < count; i++) {
        job.place = places[i];
        job.value = values[i];
        status = make_edit(job);
    }
    return sc_draft_finish(&draft, status);
}

plumb_status plumb_document_set(plumb_document *document, const char *place, const char *value,
                                plumb_scene_error *out_error)
{
    return plumb_document_set_many(document, &place, &value, 1, out_error);
}

plumb_status plumb_document_set_many(plumb_document *document, const char *const *places,
                                     const char *const *values, uint32_t count,
                                     plumb_scene_error *out_error)
{
    return run(document, (edit){.verb = EDIT_SET}, places, values, count, out_error);
}

plumb_status plumb_document_insert(plumb_document *document, const char *place, uint32_t position,
                                   const char *value, plumb_scene_error *out_error)
{
    edit job = {.verb = EDIT_INSERT, .position = position};
    return run(document, job, &place, &value, 1, out_error);
}

plumb_status plumb_document_remove(plumb_document *document, const char *place,
                                   plumb_scene_error *out_error)
{
    const char *nothing = "";
    return run(document, (edit){.verb = EDIT_REMOVE}, &place, &nothing, 1, out_error);
}
