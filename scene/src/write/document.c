/* Opening a document, and reading from it. */
#include "write/document.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "read/tree.h"
#include "text/number.h"
#include "write/value.h"

plumb_scene_error *sc_document_error(const char *path, plumb_scene_error *theirs,
                                     plumb_scene_error *spare)
{
    plumb_scene_error *error = theirs ? theirs : spare;
    *error = (plumb_scene_error){0};
    (void)snprintf(error->file, sizeof error->file, "%s", path ? path : "");
    return error;
}

/* The scene's own reader goes first, for its limits on what aliases can expand to. */
static plumb_status check_syntax(const void *bytes, size_t size, plumb_scene_error *error)
{
    if (size > SC_LARGEST_DOCUMENT) {
        return SC_REFUSE(error, SC_NOWHERE, "this is too large to be a scene");
    }
    sc_source source;
    sc_arena arena = {0};
    sc_node root = {0};
    plumb_status status = sc_source_read(bytes, size, &source, error);
    status = status == PLUMB_OK ? sc_parse_tree(&source.tidy, &arena, &root, error) : status;
    if (status == PLUMB_OK && root.kind != SC_MAPPING) {
        status = SC_REFUSE(error, root.at, "this file is %s, but a scene is a mapping of keys",
                           sc_show(&root).text);
    }
    sc_arena_free(&arena);
    sc_source_free(&source);
    return status;
}

plumb_status plumb_document_set_bytes(plumb_document *document, const void *bytes, size_t size,
                                      plumb_scene_error *out_error)
{
    plumb_scene_error spare;
    plumb_scene_error *error = sc_document_error(plumb_document_path(document), out_error, &spare);
    if (!document || !bytes) {
        return SC_NULL_ARGUMENT(error);
    }
    PL_TRY(check_syntax(bytes, size, error));
    sc_outline outline;
    plumb_status status = sc_outline_read(bytes, size, &outline, error);
    sc_outline_free(status == PLUMB_OK ? &document->outline : &outline);
    if (status == PLUMB_OK) {
        document->outline = outline;
    }
    return status;
}

plumb_status plumb_document_open_text(const char *path, const void *text, size_t size,
                                      plumb_document **out_document, plumb_scene_error *out_error)
{
    plumb_scene_error spare;
    plumb_scene_error *error = sc_document_error(path, out_error, &spare);
    if (out_document) {
        *out_document = NULL;
    }
    if (!path || !text || !out_document) {
        return SC_NULL_ARGUMENT(error);
    }
    plumb_document *document = calloc(1, sizeof *document);
    if (!document) {
        return SC_NO_MEMORY(error);
    }
    document->path = strdup(path);
    sc_append(&document->saved, text, size);
    plumb_status status = document->path && !document->saved.failed
                              ? plumb_document_set_bytes(document, text, size, error)
                              : SC_NO_MEMORY(error);
    if (status == PLUMB_OK) {
        *out_document = document;
    } else {
        plumb_document_destroy(document);
    }
    return status;
}

plumb_status plumb_document_open(const char *path, plumb_document **out_document,
                                 plumb_scene_error *out_error)
{
    sc_text text = {0};
    int failure = path ? sc_read_file(path, SC_LARGEST_DOCUMENT, &text) : 0;
    plumb_status status = plumb_document_open_text(path, failure ? NULL : text.bytes, text.size,
                                                   out_document, out_error);
    free(text.bytes);
    if (failure && out_document) {
        plumb_scene_error spare;
        plumb_scene_error *error = sc_document_error(path, out_error, &spare);
        return failure == ENOMEM
                   ? SC_NO_MEMORY(error)
                   : SC_REFUSE(error, SC_NOWHERE, "cannot read this scene: %s", strerror(failure));
    }
    return status;
}

void plumb_document_destroy(plumb_document *document)
{
    if (document) {
        sc_outline_free(&document->outline);
        free(document->saved.bytes);
        free(document->path);
        free(document);
    }
}

const char *plumb_document_path(const plumb_document *document)
{
    return document ? document->path : NULL;
}

const void *plumb_document_bytes(const plumb_document *document, size_t *out_size)
{
    if (out_size) {
        *out_size = document ? document->outline.source.raw.size : 0;
    }
    return document ? document->outline.source.raw.bytes : NULL;
}

static const sc_span *find(const plumb_document *document, const char *place)
{
    return document && place ? sc_find(document->outline.root, place) : NULL;
}

uint32_t plumb_document_kind(const plumb_document *document, const char *place)
{
    const sc_span *span = find(document, place);
    return span ? span->kind : PLUMB_DOCUMENT_ABSENT;
}

uint32_t plumb_document_count(const plumb_document *document, const char *place)
{
    const sc_span *span = find(document, place);
    return span && span->kind == PLUMB_DOCUMENT_LIST ? span->children : 0;
}

const char *plumb_document_scalar(const plumb_document *document, const char *place)
{
    const sc_span *span = find(document, place);
    return span && span->kind == PLUMB_DOCUMENT_SCALAR ? span->text : NULL;
}

uint32_t plumb_document_numbers(const plumb_document *document, const char *place,
                                float *out_numbers, uint32_t capacity)
{
    const sc_span *span = find(document, place);
    if (!span) {
        return 0;
    }
    uint32_t count = 0;
    const sc_span *first = span->kind == PLUMB_DOCUMENT_LIST ? span + 1 : span;
    for (const sc_span *item = first; item < sc_after(span); item = sc_after(item), count++) {
        double number = 0;
        if (!sc_parse_number(sc_resolve(item)->text, &number)) {
            return 0;
        }
        if (out_numbers && count < capacity) {
            out_numbers[count] = (float)number;
        }
    }
    return count;
}

size_t plumb_document_get(const plumb_document *document, const char *place, char *buffer,
                          size_t capacity)
{
    const sc_span *span = find(document, place);
    sc_pen pen = {0};
    if (span) {
        sc_put_inline(&pen, span, (sc_style){0});
    }
    return sc_pen_deliver(&pen, buffer, capacity);
}
