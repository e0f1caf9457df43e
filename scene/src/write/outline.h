/* YAML as it is written: every key, value and alias in the text's order, with its extent. */
#ifndef SC_WRITE_OUTLINE_H
#define SC_WRITE_OUTLINE_H

#include "arena.h"
#include "plumb/scene_document.h"
#include "write/source.h"

enum { SC_ALIAS = PLUMB_DOCUMENT_MAPPING + 1, SC_OUTLINE_DEPTH = 64 };

/* Spans lie in one array, each followed by all that is in it. A mapping has keys and values by
 * turns. Places are offsets into the tidy text. */
typedef struct sc_span {
    uint8_t kind; /* PLUMB_DOCUMENT_..., or SC_ALIAS */
    uint8_t depth;
    bool is_block, is_quoted;
    uint32_t size;        /* spans, itself included */
    uint32_t children;    /* those directly in it */
    uint32_t parent;      /* how far back that is; 0 for none */
    uint32_t original;    /* how far back an alias's anchor is */
    uint32_t first_alias; /* how far ahead; 0 for none */
    uint32_t start;       /* its anchor and tag included */
    uint32_t content, end;
    const char *text;   /* a scalar's; or else empty */
    const char *anchor; /* may be null */
} sc_span;

typedef struct sc_outline {
    sc_source source;
    sc_arena arena;
    sc_span *spans;
    uint32_t count;
    const sc_span *root; /* null if the text holds nothing */
} sc_outline;

/* Free the outline whether or not this succeeds. */
plumb_status sc_outline_read(const void *bytes, size_t size, sc_outline *out,
                             plumb_scene_error *error);
void sc_outline_free(sc_outline *outline);

static inline const sc_span *sc_after(const sc_span *span) { return span + span->size; }

static inline const sc_span *sc_parent(const sc_span *span)
{
    return span->parent ? span - span->parent : NULL;
}

static inline const sc_span *sc_resolve(const sc_span *span) { return span - span->original; }

static inline bool sc_is_collection(const sc_span *span)
{
    return span->kind == PLUMB_DOCUMENT_LIST || span->kind == PLUMB_DOCUMENT_MAPPING;
}

/* Null past the last. */
const sc_span *sc_child(const sc_span *collection, uint32_t position);

/* The value of a key that the mapping itself spells out; or null. */
const sc_span *sc_own_value(const sc_span *mapping, const char *key);

/* The value that one of the mapping's merge keys brings; or null. */
const sc_span *sc_merged_value(const sc_span *mapping, const char *key);

/* One key or position of a place. */
typedef struct sc_step {
    char key[64];
    uint32_t position; /* PLUMB_SCENE_NONE unless the key is a number */
    const char *rest;  /* the steps after it */
} sc_step;

/* False if the place is empty, or its first step is empty or too long. */
bool sc_take_step(const char *place, sc_step *out_step);

/* What is at a place, through aliases and merge keys; or null. */
const sc_span *sc_find(const sc_span *root, const char *place);

/* Past any blanks and comments. */
size_t sc_skip_idle(const char *text, size_t offset);

#endif
