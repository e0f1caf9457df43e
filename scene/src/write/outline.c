#include "write/outline.h"

#include <stdlib.h>
#include <string.h>

#include "index.h"
#include "read/syntax.h"
#include "text/spelling.h"

typedef struct outliner {
    sc_outline *outline;
    plumb_scene_error *error;
    uint32_t capacity;
    uint32_t open[SC_OUTLINE_DEPTH];
    uint32_t depth;
    uint32_t last_end; /* of the span that was finished last */
    sc_index anchors;
    yaml_mark_t mark; /* the last that was looked up, and its offset */
    uint32_t offset;
} outliner;

size_t sc_skip_idle(const char *text, size_t offset)
{
    offset += strspn(text + offset, " \t\n");
    while (text[offset] == '#') {
        offset += strcspn(text + offset, "\n");
        offset += strspn(text + offset, " \t\n");
    }
    return offset;
}

static bool breaks_line(const char *letter)
{
    return *letter == '\n' || (*letter & 0x80 && (strncmp(letter, "\xC2\x85", 2) == 0 ||
                                                  strncmp(letter, "\xE2\x80\xA8", 3) == 0 ||
                                                  strncmp(letter, "\xE2\x80\xA9", 3) == 0));
}

/* By line and column, since what a mark's index counts depends on libyaml's version. */
static uint32_t offset_of(outliner *reader, yaml_mark_t wanted)
{
    const sc_text *text = &reader->outline->source.tidy;
    yaml_mark_t *at = &reader->mark;
    while (reader->offset < text->size &&
           (at->line < wanted.line || (at->line == wanted.line && at->column < wanted.column))) {
        bool breaks = breaks_line(text->bytes + reader->offset);
        at->line += breaks;
        at->column = breaks ? 0 : at->column + 1;
        do {
            reader->offset++;
        } while ((text->bytes[reader->offset] & 0xC0) == 0x80);
    }
    return reader->offset;
}

static plumb_status add_span(outliner *reader, uint8_t kind, const yaml_event_t *event,
                             sc_span **out_span)
{
    sc_outline *outline = reader->outline;
    if (outline->count == reader->capacity) {
        reader->capacity = 2 * reader->capacity + 16;
        sc_span *larger = realloc(outline->spans, reader->capacity * sizeof *larger);
        if (!larger) {
            return SC_NO_MEMORY(reader->error);
        }
        outline->spans = larger;
    }
    sc_span *span = *out_span = &outline->spans[outline->count];
    *span = (sc_span){.kind = kind, .depth = (uint8_t)reader->depth, .size = 1, .text = ""};
    span->start = span->content = span->end = offset_of(reader, event->start_mark);
    if (reader->depth > 0) {
        span->parent = outline->count - reader->open[reader->depth - 1];
        (span - span->parent)->children++;
    }
    outline->count++;
    return PLUMB_OK;
}

static plumb_status take_properties(outliner *reader, sc_span *span, const yaml_char_t *anchor,
                                    const yaml_char_t *tag)
{
    sc_outline *outline = reader->outline;
    const char *text = outline->source.tidy.bytes;
    for (int left = (anchor != NULL) + (tag != NULL); left > 0; left--) {
        size_t length = strcspn(text + span->content, " \t\n,]}");
        span->content = (uint32_t)sc_skip_idle(text, span->content + length);
    }
    if (anchor) {
        size_t length = strlen((const char *)anchor);
        span->anchor = sc_arena_text(&outline->arena, (const char *)anchor, length);
        if (!span->anchor) {
            return SC_NO_MEMORY(reader->error);
        }
    }
    return PLUMB_OK;
}

/* An anchor counts from the end of its value, so that nothing can hold itself. */
static plumb_status finish_span(outliner *reader, sc_span *span)
{
    sc_outline *outline = reader->outline;
    reader->last_end = span->end;
    if (span->anchor && !sc_index_set(&reader->anchors, &outline->arena, span->anchor,
                                      strlen(span->anchor), (uint32_t)(span - outline->spans))) {
        return SC_NO_MEMORY(reader->error);
    }
    return PLUMB_OK;
}

static plumb_status take_scalar(outliner *reader, const yaml_event_t *event)
{
    const char *text = reader->outline->source.tidy.bytes;
    const char *value = (const char *)event->data.scalar.value;
    bool is_plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    bool is_null = is_plain && (!*value || strcmp(value, "~") == 0 || sc_same_word(value, "null"));
    sc_span *span = NULL;
    PL_TRY(add_span(reader, is_null ? PLUMB_DOCUMENT_EMPTY : PLUMB_DOCUMENT_SCALAR, event, &span));
    PL_TRY(take_properties(reader, span, event->data.scalar.anchor, event->data.scalar.tag));
    span->is_quoted = !is_plain;
    span->end = offset_of(reader, event->end_mark);
    span->text = sc_arena_text(&reader->outline->arena, value, is_null ? 0 : strlen(value));
    if (!span->text) {
        return SC_NO_MEMORY(reader->error);
    }
    const sc_span *parent = sc_parent(span);
    if (span->end == span->start && parent && parent->kind == PLUMB_DOCUMENT_MAPPING &&
        parent->children % 2 == 0) {
        /* In braces, libyaml puts a missing value at the next token. We want it by its key. */
        uint32_t colon = reader->last_end + (uint32_t)strspn(text + reader->last_end, " \t");
        span->start = span->end = text[colon] == ':' ? colon + 1 : reader->last_end;
    }
    while (span->end > span->start && strchr(" \n", text[span->end - 1])) {
        span->end--; /* a block scalar takes in the line ends after it */
    }
    span->content = span->content < span->end ? span->content : span->end;
    return finish_span(reader, span);
}

static plumb_status take_alias(outliner *reader, const yaml_event_t *event)
{
    const char *name = (const char *)event->data.alias.anchor;
    uint32_t original = sc_index_find(&reader->anchors, name, strlen(name));
    if (original == PLUMB_SCENE_NONE) {
        return SC_REFUSE(reader->error, sc_mark_from(event->start_mark),
                         "*%.60s has no anchor; if it is text, put it in quotes", name);
    }
    sc_span *span = NULL;
    PL_TRY(add_span(reader, SC_ALIAS, event, &span));
    span->end = offset_of(reader, event->end_mark);
    span->original = reader->outline->count - 1 - original;
    sc_span *anchored = span - span->original;
    anchored->first_alias = anchored->first_alias ? anchored->first_alias : span->original;
    return finish_span(reader, span);
}

static plumb_status open_collection(outliner *reader, const yaml_event_t *event)
{
    if (reader->depth == SC_OUTLINE_DEPTH) {
        return SC_REFUSE(reader->error, sc_mark_from(event->start_mark),
                         "lists and mappings nest only %d deep", SC_OUTLINE_DEPTH);
    }
    bool is_list = event->type == YAML_SEQUENCE_START_EVENT;
    sc_span *span = NULL;
    PL_TRY(add_span(reader, is_list ? PLUMB_DOCUMENT_LIST : PLUMB_DOCUMENT_MAPPING, event, &span));
    reader->open[reader->depth++] = reader->outline->count - 1;
    if (is_list) {
        span->is_block = event->data.sequence_start.style == YAML_BLOCK_SEQUENCE_STYLE;
        return take_properties(reader, span, event->data.sequence_start.anchor,
                               event->data.sequence_start.tag);
    }
    span->is_block = event->data.mapping_start.style == YAML_BLOCK_MAPPING_STYLE;
    return take_properties(reader, span, event->data.mapping_start.anchor,
                           event->data.mapping_start.tag);
}

static plumb_status close_collection(outliner *reader, const yaml_event_t *event)
{
    sc_outline *outline = reader->outline;
    uint32_t index = reader->open[--reader->depth];
    sc_span *span = &outline->spans[index];
    bool has_brackets = !span->is_block && strchr("[{", outline->source.tidy.bytes[span->content]);
    span->size = outline->count - index;
    span->end = has_brackets ? offset_of(reader, event->end_mark) : reader->last_end;
    return finish_span(reader, span);
}

static plumb_status take_event(outliner *reader, const yaml_event_t *event)
{
    yaml_event_type_t type = event->type;
    if (type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT) {
        return open_collection(reader, event);
    }
    if ((type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT) && reader->depth > 0) {
        return close_collection(reader, event);
    }
    return type == YAML_SCALAR_EVENT  ? take_scalar(reader, event)
           : type == YAML_ALIAS_EVENT ? take_alias(reader, event)
                                      : PLUMB_OK;
}

plumb_status sc_outline_read(const void *bytes, size_t size, sc_outline *out,
                             plumb_scene_error *error)
{
    *out = (sc_outline){0};
    PL_TRY(sc_source_read(bytes, size, &out->source, error));
    const sc_text *text = &out->source.tidy;
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        return SC_NO_MEMORY(error);
    }
    yaml_parser_set_input_string(&parser, (const unsigned char *)text->bytes, text->size);
    outliner reader = {.outline = out, .error = error};
    plumb_status status = PLUMB_OK;
    while (status == PLUMB_OK && !parser.stream_end_produced) {
        yaml_event_t event;
        status = yaml_parser_parse(&parser, &event) ? take_event(&reader, &event)
                                                    : sc_explain_syntax(&parser, text, error);
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    /* A stray --- makes an empty document, before or after the real one. */
    for (uint32_t i = 0; i < out->count; i += out->spans[i].size) {
        if (!out->root || out->root->kind == PLUMB_DOCUMENT_EMPTY) {
            out->root = &out->spans[i];
        }
    }
    return status;
}

void sc_outline_free(sc_outline *outline)
{
    sc_source_free(&outline->source);
    sc_arena_free(&outline->arena);
    free(outline->spans);
    *outline = (sc_outline){0};
}

/* ---- Looking things up ---- */

const sc_span *sc_child(const sc_span *collection, uint32_t position)
{
    if (position >= collection->children) {
        return NULL;
    }
    const sc_span *child = collection + 1;
    for (; position > 0; position--) {
        child = sc_after(child);
    }
    return child;
}

const sc_span *sc_own_value(const sc_span *mapping, const char *key)
{
    for (const sc_span *name = mapping + 1; name < sc_after(mapping);
         name = sc_after(sc_after(name))) {
        if (sc_same_word(sc_resolve(name)->text, key)) {
            return sc_after(name);
        }
    }
    return NULL;
}

/* In a mapping, or in the first of a list's that has it. */
// NOLINTNEXTLINE(misc-no-recursion): no deeper than the text nests
static const sc_span *value_in(const sc_span *span, const char *key)
{
    span = sc_resolve(span);
    const sc_span *value = NULL;
    if (span->kind == PLUMB_DOCUMENT_MAPPING) {
        value = sc_own_value(span, key);
        return value ? value : sc_merged_value(span, key);
    }
    for (const sc_span *item = span + 1; !value && item < sc_after(span); item = sc_after(item)) {
        value = value_in(item, key);
    }
    return value;
}

// NOLINTNEXTLINE(misc-no-recursion)
const sc_span *sc_merged_value(const sc_span *mapping, const char *key)
{
    const sc_span *value = NULL;
    for (const sc_span *name = mapping + 1; !value && name < sc_after(mapping);
         name = sc_after(sc_after(name))) {
        value = strcmp(name->text, "<<") == 0 ? value_in(sc_after(name), key) : NULL;
    }
    return value;
}

bool sc_take_step(const char *place, sc_step *out_step)
{
    size_t length = strcspn(place, "/");
    if (length == 0 || length >= sizeof out_step->key) {
        return false;
    }
    memcpy(out_step->key, place, length);
    out_step->key[length] = '\0';
    bool is_number = length < 10 && strspn(out_step->key, "0123456789") == length;
    out_step->position = is_number ? (uint32_t)strtoul(out_step->key, NULL, 10) : PLUMB_SCENE_NONE;
    out_step->rest = place + length + (place[length] == '/');
    return true;
}

const sc_span *sc_find(const sc_span *root, const char *place)
{
    const sc_span *span = root;
    for (sc_step step; span && sc_take_step(place, &step); place = step.rest) {
        span = span->kind == PLUMB_DOCUMENT_MAPPING ? value_in(span, step.key)
                                                    : sc_child(span, step.position);
        span = span ? sc_resolve(span) : NULL;
    }
    return *place ? NULL : span;
}
