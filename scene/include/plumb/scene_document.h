/* A scene's text, open for editing. An edit rewrites only the value that it is about, so comments,
 * the order and spelling of keys, block or flow style, JSON, line ends and the encoding all stay.
 *
 * A place is keys and list positions from 0, joined by slashes: "ropes/2/path/0". Keys match in
 * any letter case. A value is YAML on one line, as "2.5", "[0, 1, 0]" or
 * "{at: 1, body: \"crate\"}"; it is written in the style of its surroundings.
 *
 * Edits check syntax, not meaning: give the text to plumb_scene_load_text for that. A call that
 * fails changes nothing. `out_error` may be null. One thread at a time may use a document. */
#ifndef PLUMB_SCENE_DOCUMENT_H
#define PLUMB_SCENE_DOCUMENT_H

#include "plumb/scene.h"

typedef struct plumb_document plumb_document;

PLUMB_API plumb_status plumb_document_open(const char *path, plumb_document **out_document,
                                           plumb_scene_error *out_error);

/* The same, for `size` bytes in memory, which count as what the file at `path` holds. */
PLUMB_API plumb_status plumb_document_open_text(const char *path, const void *text, size_t size,
                                                plumb_document **out_document,
                                                plumb_scene_error *out_error);

/* Null is ignored. */
PLUMB_API void plumb_document_destroy(plumb_document *document);

/* Where it was opened from, or last saved. Lasts until the next save. */
PLUMB_API const char *plumb_document_path(const plumb_document *document);

/* What a save would write, in the file's own encoding. Lasts until the next edit. */
PLUMB_API const void *plumb_document_bytes(const plumb_document *document, size_t *out_size);

/* Replaces everything, as an undo does with bytes that it kept. */
PLUMB_API plumb_status plumb_document_set_bytes(plumb_document *document, const void *bytes,
                                                size_t size, plumb_scene_error *out_error);

/* ---- Reading. These see through aliases and merge keys. ---- */

enum {
    PLUMB_DOCUMENT_ABSENT = 0,
    PLUMB_DOCUMENT_EMPTY = 1, /* a key with no value, or null */
    PLUMB_DOCUMENT_SCALAR = 2,
    PLUMB_DOCUMENT_LIST = 3,
    PLUMB_DOCUMENT_MAPPING = 4
};

/* One of the above. */
PLUMB_API uint32_t plumb_document_kind(const plumb_document *document, const char *place);

/* A list's items; 0 for anything else. */
PLUMB_API uint32_t plumb_document_count(const plumb_document *document, const char *place);

/* A scalar's text, without its quotes; null for anything else. Lasts until the next edit. */
PLUMB_API const char *plumb_document_scalar(const plumb_document *document, const char *place);

/* Reads a number, or a list of them, as a scene does. Returns how many there are, or 0 if any is
 * not a number, and writes up to `capacity`. */
PLUMB_API uint32_t plumb_document_numbers(const plumb_document *document, const char *place,
                                          float *out_numbers, uint32_t capacity);

/* Writes what is there as a value, cut to fit; "" if it is absent. Returns its whole length. */
PLUMB_API size_t plumb_document_get(const plumb_document *document, const char *place, char *buffer,
                                    size_t capacity);

/* ---- Editing ----
 *
 * An edit changes its own place and no other. One that reaches into an alias, or into what a merge
 * key brings, makes a copy there first. One that would change an anchored value first moves the
 * anchor, with a copy of the value, to where its first alias stood. */

/* Replaces a value, or adds its key, and any mappings on the way to it. */
PLUMB_API plumb_status plumb_document_set(plumb_document *document, const char *place,
                                          const char *value, plumb_scene_error *out_error);

/* The same for many places in turn: all of them, or none. Each call of the one above reads the
 * whole text again; this does so once, if the places are in different items and in the text's
 * order. */
PLUMB_API plumb_status plumb_document_set_many(plumb_document *document, const char *const *places,
                                               const char *const *values, uint32_t count,
                                               plumb_scene_error *out_error);

/* Adds an item to the list at `place`, before `position`, or last for PLUMB_SCENE_NONE. Makes the
 * list if it is absent or empty. */
PLUMB_API plumb_status plumb_document_insert(plumb_document *document, const char *place,
                                             uint32_t position, const char *value,
                                             plumb_scene_error *out_error);

/* Removes a key or an item, with the comments inside it. What is absent already is no error. */
PLUMB_API plumb_status plumb_document_remove(plumb_document *document, const char *place,
                                             plumb_scene_error *out_error);

/* ---- Making values. Each is cut to fit, and returns its whole length, as snprintf does. ---- */

/* Any UTF-8 text, such as a user's name for something, as a value that is read back as that text.
 * Six bytes for each of the text's, and three more, are always enough. */
PLUMB_API size_t plumb_document_quote(const char *text, char *buffer, size_t capacity);

#define PLUMB_DOCUMENT_NUMBER_SIZE 24 /* enough for each number */

/* One number, or a list of more, in the fewest digits that read back as the same floats, whatever
 * the locale. */
PLUMB_API size_t plumb_document_format(const float *numbers, uint32_t count, char *buffer,
                                       size_t capacity);

/* ---- The file ---- */

/* 1 if the bytes differ from those that were opened or last saved. */
PLUMB_API uint32_t plumb_document_is_modified(const plumb_document *document);

/* 1 if the file holds something else than was opened or last saved. This reads all of it. A file
 * that is gone has not changed, since a save would destroy nothing. */
PLUMB_API uint32_t plumb_document_file_changed(const plumb_document *document);

/* Writes all or nothing, through a draft beside the file; a link stays a link, and permissions are
 * kept. `path` becomes the document's own; null is the one that it has. Unless `overwrite` is 1,
 * PLUMB_ERROR_ORDER refuses to replace an outside edit, or another file that exists. */
PLUMB_API plumb_status plumb_document_save(plumb_document *document, const char *path,
                                           uint32_t overwrite, plumb_scene_error *out_error);

#endif
