#include "relocate.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "text/buffer.h"

typedef struct relocation {
    plumb_document *document;
    sc_buffer way_back; /* from the new folder to the old, ending in a slash */
    sc_buffer path, quoted;
} relocation;

/* Absolute, and ending in a slash. */
static bool find_folder(const char *path, char out[PATH_MAX + 1])
{
    const char *slash = strrchr(path, '/');
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    if (!realpath(folder, out)) {
        return false;
    }
    size_t length = strlen(out);
    memcpy(out + length - (length == 1), "/", sizeof "/");
    return true;
}

static void put_way(sc_buffer *out, const char *from, const char *to)
{
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    for (const char *at = from + shared; *at; at++) {
        sc_append_text(out, *at == '/' ? "../" : "");
    }
    sc_append_text(out, to + shared);
}

static exit_code relocate_file(relocation *move, const char *place)
{
    const char *file = plumb_document_scalar(move->document, place);
    if (!file || !file[0] || file[0] == '/' || file[0] == '\\' || file[1] == ':') {
        return EXIT_DONE;
    }
    move->path.size = move->quoted.size = 0;
    sc_append(&move->path, move->way_back.bytes, move->way_back.size);
    sc_append_text(&move->path, file);
    char *quoted = sc_extend(&move->quoted, 6 * move->path.size + 3);
    if (!quoted || move->path.failed || move->way_back.failed) {
        return cli_complain(EXIT_FAILED, "out of memory");
    }
    (void)plumb_document_quote(move->path.bytes, quoted, move->quoted.size);
    plumb_scene_error error;
    return plumb_document_set(move->document, place, quoted, &error) == PLUMB_OK
               ? EXIT_DONE
               : cli_report(&error);
}

/* NOLINTNEXTLINE(misc-no-recursion): the limit on nesting bounds this, and the length of a place */
static exit_code relocate_shape(relocation *move, const char *shape)
{
    char place[1024];
    (void)snprintf(place, sizeof place, "%s/file", shape);
    TRY(relocate_file(move, place));
    (void)snprintf(place, sizeof place, "%s/parts", shape);
    for (uint32_t i = plumb_document_count(move->document, place); i-- > 0;) {
        (void)snprintf(place, sizeof place, "%s/parts/%lu", shape, (unsigned long)i);
        TRY(relocate_shape(move, place));
    }
    return EXIT_DONE;
}

exit_code relocate_meshes(plumb_document *document, const char *destination)
{
    char old_folder[PATH_MAX + 1];
    char new_folder[PATH_MAX + 1];
    if (!find_folder(plumb_document_path(document), old_folder) ||
        !find_folder(destination, new_folder) || strcmp(old_folder, new_folder) == 0) {
        return EXIT_DONE;
    }
    relocation move = {.document = document};
    put_way(&move.way_back, new_folder, old_folder);
    exit_code code = EXIT_DONE;
    for (uint32_t i = plumb_document_count(document, "bodies"); i-- > 0 && code == EXIT_DONE;) {
        char place[32];
        (void)snprintf(place, sizeof place, "bodies/%lu/shape", (unsigned long)i);
        code = relocate_shape(&move, place);
    }
    sc_buffer_free(&move.way_back);
    sc_buffer_free(&move.path);
    sc_buffer_free(&move.quoted);
    return code;
}
