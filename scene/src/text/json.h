/* Writes JSON. A null key is for a value in a list, or for the outermost one. */
#ifndef SC_TEXT_JSON_H
#define SC_TEXT_JSON_H

#include "plumb/base.h"
#include "text/buffer.h"

/* Start from all zeros, and free the text. */
typedef struct sc_json {
    sc_buffer text;
    bool needs_comma;
    bool met_non_finite; /* JSON has no way to write one, so it went out as null */
} sc_json;

/* Empties it, and keeps its memory. */
void sc_json_clear(sc_json *out);

void sc_json_open(sc_json *out, const char *key, char bracket);
void sc_json_close(sc_json *out, char bracket);
/* Adds the values or the pairs that another holds. */
void sc_json_splice(sc_json *out, const sc_json *inner);

/* Null text is left out, key and all. */
void sc_json_text(sc_json *out, const char *key, const char *text);
void sc_json_flag(sc_json *out, const char *key, bool value);
void sc_json_count(sc_json *out, const char *key, uint64_t value);
/* Numbers read back as exactly what was written. */
void sc_json_float(sc_json *out, const char *key, float value);
void sc_json_double(sc_json *out, const char *key, double value);
void sc_json_floats(sc_json *out, const char *key, const float *values, size_t count);
void sc_json_vector(sc_json *out, const char *key, plumb_vec3 value);

#endif
