#include "report.h"

#include <stdarg.h>
#include <stdio.h>

#include "text/spelling.h"

plumb_scene_error *sc_prepare_error(plumb_scene_error *theirs, plumb_scene_error *spare,
                                    const char *path)
{
    plumb_scene_error *error = theirs ? theirs : spare;
    error->bad_input = error->line = error->column = 0;
    error->message[0] = '\0';
    (void)snprintf(error->file, sizeof error->file, "%s", path ? path : "");
    return error;
}

void sc_describe(plumb_scene_error *error, bool bad_input, sc_mark at, const char *format, ...)
{
    error->bad_input = bad_input;
    error->line = at.line;
    error->column = at.column;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    sc_blank_controls(error->message);
}

plumb_status sc_relay(plumb_scene_error *error, sc_mark at, const plumb_error *cause)
{
    bool bad_input = cause->status == PLUMB_ERROR_VALUE || cause->status == PLUMB_ERROR_LIMIT ||
                     cause->status == PLUMB_ERROR_STALE_ID || cause->status == PLUMB_ERROR_STATE;
    sc_describe(error, bad_input, at, "%s", cause->message);
    return cause->status;
}

const char *plumb_scene_error_text(const plumb_scene_error *error, char *buffer, size_t capacity)
{
    if (!buffer || capacity == 0) {
        return buffer;
    }
    if (!error) {
        buffer[0] = '\0';
    } else if (error->line > 0) {
        (void)snprintf(buffer, capacity, "%s:%lu:%lu: %s", error->file, (unsigned long)error->line,
                       (unsigned long)error->column, error->message);
    } else {
        (void)snprintf(buffer, capacity, "%s%s%s", error->file, error->file[0] ? ": " : "",
                       error->message);
    }
    return buffer;
}
