#ifndef SC_WRITE_DOCUMENT_H
#define SC_WRITE_DOCUMENT_H

#include "write/outline.h"

#define SC_LARGEST_DOCUMENT (64 * SC_MEBIBYTE)

struct plumb_document {
    char *path;
    sc_outline outline; /* its root is a mapping */
    sc_buffer saved;    /* the bytes that the file had, when it was opened or last saved */
};

/* The caller's error, or else the spare, ready to be filled. */
plumb_scene_error *sc_document_error(const char *path, plumb_scene_error *theirs,
                                     plumb_scene_error *spare);

#define SC_NULL_ARGUMENT(error)                                                                    \
    SC_FAIL(error, PLUMB_ERROR_NULL, "%s", plumb_status_message(PLUMB_ERROR_NULL))

#endif
