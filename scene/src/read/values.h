/* The kinds of value that a key can have. Each comment gives the type of the member that is filled.
 *
 * These check a value's form. Its range is left to the core, except where the core would take a
 * wrong value for a default. */
#ifndef SC_READ_VALUES_H
#define SC_READ_VALUES_H

#include "read/keys.h"

sc_value_reader sc_read_number;   /* float; may be infinite */
sc_value_reader sc_read_positive; /* float, above 0 */
sc_value_reader sc_read_distance; /* float, at least 0 */
sc_value_reader sc_read_ratio;    /* float, which may be written as 16:9 or 16/9 */
sc_value_reader sc_read_degrees;  /* float, in radians */
sc_value_reader sc_read_seconds;  /* double, at least 0 */
sc_value_reader sc_read_integer;  /* int32_t */
sc_value_reader sc_read_count;    /* uint32_t */
sc_value_reader sc_read_nodes;    /* uint32_t, at least 1 */
sc_value_reader sc_read_rate;     /* double, of steps a second */
sc_value_reader sc_read_flag;     /* uint32_t, 0 or 1 */
sc_value_reader sc_read_word;     /* uint32_t, the value of one of the key's words */
sc_value_reader sc_read_text;     /* const char * */
sc_value_reader sc_read_vector;   /* plumb_vec3 */
sc_value_reader sc_read_spin;     /* plumb_vec3, in radians */
sc_value_reader sc_read_stick;    /* sc_stick */
sc_value_reader sc_read_rotation; /* plumb_quat, of unit length */
sc_value_reader sc_read_points;   /* sc_points */
sc_value_reader sc_read_mask;     /* uint32_t, a bit for each layer */
sc_value_reader sc_read_color;    /* plumb_scene_color */

/* Undoes sc_read_degrees, and the rounding in it: 25 comes back as 25. */
float sc_degrees_of(float radians);

/* Refuses a value as "KEY is VALUE, but must be WANTED". */
#define SC_EXPECTED(reader, key, value, wanted)                                                    \
    SC_REFUSE((reader)->error, (value)->at, "%s is %s, but must be %s", (key)->name,               \
              sc_show(value).text, wanted)

/* Exactly `count` numbers, in a list; `form` shows one. */
plumb_status sc_read_floats(sc_reader *reader, const sc_key *key, const sc_node *value,
                            uint32_t count, const char *form, float *out);
plumb_status sc_read_counts(sc_reader *reader, const sc_key *key, const sc_node *value,
                            uint32_t count, const char *form, uint32_t *out);

/* The word that a node spells, in any letter case; or null. `words` may be null. */
const sc_word *sc_find_word(const sc_word *words, const sc_node *value);

#endif
