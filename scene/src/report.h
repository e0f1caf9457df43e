/* Filling a plumb_scene_error. Inside the library, the error is never null. */
#ifndef SC_REPORT_H
#define SC_REPORT_H

#include "base/check.h"
#include "plumb/scene.h"

/* A place in a file, from 1. */
typedef struct sc_mark {
    uint32_t line, column;
} sc_mark;

#define SC_NOWHERE ((sc_mark){0, 0})

PL_PRINTF(4, 5)
void sc_describe(plumb_scene_error *error, bool bad_input, sc_mark at, const char *format, ...);

/* Macros, so that a reader and an analyser can both see the status that they give. */
#define SC_REFUSE(error, at, ...) (sc_describe(error, true, at, __VA_ARGS__), PLUMB_ERROR_VALUE)
#define SC_FAIL(error, status, ...) (sc_describe(error, false, SC_NOWHERE, __VA_ARGS__), (status))
#define SC_NO_MEMORY(error) SC_FAIL(error, PLUMB_ERROR_OUT_OF_MEMORY, "out of memory")
#define SC_NULL(error)                                                                             \
    SC_FAIL(error, PLUMB_ERROR_NULL, "%s", plumb_status_message(PLUMB_ERROR_NULL))

/* The caller's error, or else the spare, ready to be filled. `path` may be null. */
plumb_scene_error *sc_prepare_error(plumb_scene_error *theirs, plumb_scene_error *spare,
                                    const char *path);

/* Passes on the core's or the engine's error, and returns its status. */
plumb_status sc_relay(plumb_scene_error *error, sc_mark at, const plumb_error *cause);

#endif
