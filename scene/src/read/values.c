#include "read/values.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "base/vec.h"
#include "text/number.h"
#include "text/spelling.h"

enum { LAYERS = 32 };

#define RADIANS_PER_DEGREE 0.017453292519943295

static plumb_status read_double(sc_reader *reader, const sc_key *key, const sc_node *value,
                                double *out)
{
    if (sc_parse_number(value->text, out)) {
        bool fits = isinf(*out) || fabs(*out) <= (double)FLT_MAX;
        return fits ? PLUMB_OK : SC_EXPECTED(reader, key, value, "a number under 3e38");
    }
    if (strchr(value->text, ',')) {
        return SC_EXPECTED(reader, key, value,
                           "one number, with a decimal point and no commas, as in 1200.5");
    }
    bool has_digits = strpbrk(value->text, "0123456789") != NULL;
    return SC_EXPECTED(reader, key, value,
                       has_digits ? "a plain number, as in 2.5 or 1e-3, with no unit or spaces; "
                                    "units are metres, kilograms, seconds and degrees"
                                  : "a number");
}

plumb_status sc_read_number(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    double number = 0;
    PL_TRY(read_double(reader, key, value, &number));
    *(float *)out = (float)number;
    return PLUMB_OK;
}

plumb_status sc_read_positive(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    plumb_error cause;
    PL_TRY(sc_read_number(reader, key, value, out));
    bool failed = pl_check_positive(&cause, key->name, *(float *)out, PL_HUGE) != PLUMB_OK;
    return failed ? sc_relay(reader->error, value->at, &cause) : PLUMB_OK;
}

plumb_status sc_read_distance(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    PL_TRY(sc_read_number(reader, key, value, out));
    return *(float *)out >= 0 ? PLUMB_OK : SC_EXPECTED(reader, key, value, "at least 0");
}

plumb_status sc_read_ratio(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    size_t length = strcspn(value->text, ":/");
    if (!value->text[length]) {
        return sc_read_number(reader, key, value, out);
    }
    char first[32] = "";
    double over = 0;
    double under = 0;
    if (length >= sizeof first || !sc_parse_number(memcpy(first, value->text, length), &over) ||
        !sc_parse_number(value->text + length + 1, &under) || !(under > 0) ||
        !(fabs(over / under) <= (double)PL_HUGE)) {
        return SC_EXPECTED(reader, key, value, "a number, or a ratio such as 16:9");
    }
    *(float *)out = (float)(over / under);
    return PLUMB_OK;
}

static float radians_of(float degrees) { return (float)((double)degrees * RADIANS_PER_DEGREE); }

float sc_degrees_of(float radians)
{
    double degrees = (double)radians / RADIANS_PER_DEGREE;
    float rounded = (float)(round(degrees * 1000) / 1000);
    return fabs(degrees - rounded) < 1e-4 ? rounded : (float)degrees;
}

plumb_status sc_read_degrees(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    PL_TRY(sc_read_number(reader, key, value, out));
    *(float *)out = radians_of(*(float *)out);
    return PLUMB_OK;
}

plumb_status sc_read_seconds(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    double *seconds = out;
    PL_TRY(read_double(reader, key, value, seconds));
    bool fits = *seconds >= 0 && *seconds <= (double)PL_HUGE;
    return fits ? PLUMB_OK : SC_EXPECTED(reader, key, value, "from 0 to 1e9");
}

static plumb_status read_whole(sc_reader *reader, const sc_key *key, const sc_node *value,
                               double lowest, double *out)
{
    PL_TRY(read_double(reader, key, value, out));
    if (*out != floor(*out)) {
        return SC_EXPECTED(reader, key, value, "a whole number");
    }
    if (*out < lowest) {
        return SC_EXPECTED(reader, key, value, lowest == 0 ? "at least 0" : "above -2147483648");
    }
    return *out <= INT32_MAX ? PLUMB_OK : SC_EXPECTED(reader, key, value, "under 2147483648");
}

plumb_status sc_read_integer(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    double number = 0;
    PL_TRY(read_whole(reader, key, value, -INT32_MAX, &number));
    *(int32_t *)out = (int32_t)number;
    return PLUMB_OK;
}

plumb_status sc_read_count(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    double number = 0;
    PL_TRY(read_whole(reader, key, value, 0, &number));
    *(uint32_t *)out = (uint32_t)number;
    return PLUMB_OK;
}

/* The core takes 0 for "choose for me". */
plumb_status sc_read_nodes(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    PL_TRY(sc_read_count(reader, key, value, out));
    return *(uint32_t *)out > 0 ? PLUMB_OK : SC_EXPECTED(reader, key, value, "at least 2");
}

/* The steps that plumb_world_pre_step takes. */
plumb_status sc_read_rate(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    double *rate = out;
    PL_TRY(read_double(reader, key, value, rate));
    bool fits = *rate >= 0.1 && *rate <= 1e5;
    return fits ? PLUMB_OK : SC_EXPECTED(reader, key, value, "from 0.1 to 100000 steps a second");
}

const sc_word *sc_find_word(const sc_word *words, const sc_node *value)
{
    for (; words && words->text; words++) {
        if (sc_same_word(words->text, value->text)) {
            return words;
        }
    }
    return NULL;
}

plumb_status sc_read_flag(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    static const sc_word spellings[] = {{"true", 1}, {"false", 0}, {"yes", 1}, {"no", 0},
                                        {"on", 1},   {"off", 0},   {"y", 1},   {"n", 0},
                                        {"1", 1},    {"0", 0},     {0}};
    const sc_word *word = sc_find_word(spellings, value);
    if (!word) {
        return SC_EXPECTED(reader, key, value, "true or false");
    }
    *(uint32_t *)out = word->value;
    return PLUMB_OK;
}

plumb_status sc_read_word(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    const sc_word *word = sc_find_word(key->words, value);
    if (word) {
        *(uint32_t *)out = word->value;
        return PLUMB_OK;
    }
    sc_guess guess = {.typed = value->text};
    for (word = key->words; word->text; word++) {
        sc_guess_offer(&guess, word->text);
    }
    return SC_REFUSE(reader->error, value->at, "%s cannot be %s; %s", key->name,
                     sc_show(value).text, sc_guess_advice(&guess));
}

plumb_status sc_read_text(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    *(const char **)out = value->text;
    return value->text[0] ? PLUMB_OK : SC_EXPECTED(reader, key, value, "some text");
}

static plumb_status check_length(sc_reader *reader, const sc_key *key, const sc_node *value,
                                 uint32_t count, const char *form)
{
    if (value->kind == SC_LIST && value->count == count) {
        return PLUMB_OK;
    }
    bool is_long = value->kind == SC_LIST && value->count > count;
    return SC_REFUSE(reader->error, value->at, "%s needs %lu numbers here, as in %s, not %s%s",
                     key->name, (unsigned long)count, form,
                     value->kind == SC_NOTHING ? "nothing" : sc_show(value).text,
                     is_long ? "; write decimals with a point, as in 0.5" : "");
}

plumb_status sc_read_floats(sc_reader *reader, const sc_key *key, const sc_node *value,
                            uint32_t count, const char *form, float *out)
{
    PL_TRY(check_length(reader, key, value, count, form));
    for (uint32_t i = 0; i < count; i++) {
        PL_TRY(sc_read_number(reader, key, &value->children[i], &out[i]));
        if (fabsf(out[i]) > PL_HUGE) {
            return SC_REFUSE(reader->error, value->children[i].at,
                             "%s has %s, but each number must be from -1e9 to 1e9", key->name,
                             sc_show(&value->children[i]).text);
        }
    }
    return PLUMB_OK;
}

plumb_status sc_read_counts(sc_reader *reader, const sc_key *key, const sc_node *value,
                            uint32_t count, const char *form, uint32_t *out)
{
    PL_TRY(check_length(reader, key, value, count, form));
    for (uint32_t i = 0; i < count; i++) {
        PL_TRY(sc_read_count(reader, key, &value->children[i], &out[i]));
    }
    return PLUMB_OK;
}

plumb_status sc_read_vector(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    float xyz[3];
    PL_TRY(sc_read_floats(reader, key, value, 3, "[x, y, z]", xyz));
    *(plumb_vec3 *)out = v3(xyz[0], xyz[1], xyz[2]);
    return PLUMB_OK;
}

plumb_status sc_read_spin(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    plumb_vec3 degrees;
    PL_TRY(sc_read_vector(reader, key, value, &degrees));
    *(plumb_vec3 *)out = v3(radians_of(degrees.x), radians_of(degrees.y), radians_of(degrees.z));
    return PLUMB_OK;
}

plumb_status sc_read_stick(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    float axes[2];
    PL_TRY(sc_read_floats(reader, key, value, 2, "[0, 1]", axes));
    *(sc_stick *)out = (sc_stick){axes[0], axes[1]};
    return PLUMB_OK;
}

typedef struct turn {
    plumb_vec3 axis;
    float angle;
} turn;

#define ITEM turn
static const sc_key turn_keys[] = {
    KEY("axis", axis, sc_read_vector, .use = SC_REQUIRED),
    KEY("degrees", angle, sc_read_degrees, .use = SC_REQUIRED),
};
#undef ITEM

static plumb_status read_turn(sc_reader *reader, const sc_node *mapping, plumb_quat *out)
{
    static const sc_table table = TABLE("rotation", turn_keys, NULL);
    turn given = {0};
    plumb_error cause;
    PL_TRY(sc_read_keys(reader, &table, mapping, &given));
    if (pl_check_direction(&cause, "axis", given.axis) != PLUMB_OK) {
        return sc_relay(reader->error, sc_mark_of(mapping, "axis"), &cause);
    }
    if (!isfinite(given.angle)) {
        return SC_REFUSE(reader->error, sc_mark_of(mapping, "degrees"), "degrees must be finite");
    }
    *out = quat_about(v3_unit_or(given.axis, v3_zero()), given.angle);
    return PLUMB_OK;
}

plumb_status sc_read_rotation(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    if (value->kind == SC_MAPPING) {
        return read_turn(reader, value, out);
    }
    float xyzw[4];
    PL_TRY(sc_read_floats(reader, key, value, 4, "[x, y, z, w] (or {axis: [0, 1, 0], degrees: 90})",
                          xyzw));
    plumb_quat rotation = {xyzw[0], xyzw[1], xyzw[2], xyzw[3]};
    plumb_error cause;
    if (pl_check_rotation(&cause, key->name, rotation) != PLUMB_OK) {
        return sc_relay(reader->error, value->at, &cause);
    }
    *(plumb_quat *)out = quat_normalize(rotation);
    return PLUMB_OK;
}

plumb_status sc_read_points(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    if (value->kind != SC_LIST || value->count == 0 || value->children[0].kind == SC_SCALAR) {
        return SC_EXPECTED(reader, key, value, "a list of points, as in [[0, 0, 0], [1, 2, 3]]");
    }
    plumb_vec3 *points = sc_arena_take(&reader->scene->arena, value->count, sizeof *points);
    if (!points) {
        return SC_NO_MEMORY(reader->error);
    }
    for (uint32_t i = 0; i < value->count; i++) {
        PL_TRY(sc_read_vector(reader, key, &value->children[i], &points[i]));
    }
    *(sc_points *)out = (sc_points){points, value->count};
    return PLUMB_OK;
}

plumb_status sc_read_mask(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    static const sc_word words[] = {{"all", PLUMB_ALL_LAYERS}, {"none", 0}, {0}};
    const sc_word *word = sc_find_word(words, value);
    if (!word && value->kind != SC_LIST) {
        return SC_EXPECTED(reader, key, value, "a list of layers, as in [0, 3], or all or none");
    }
    uint32_t mask = word ? word->value : 0;
    for (uint32_t i = 0; !word && i < value->count; i++) {
        uint32_t layer = 0;
        PL_TRY(sc_read_count(reader, key, &value->children[i], &layer));
        if (layer >= LAYERS) {
            return SC_REFUSE(reader->error, value->children[i].at,
                             "%s has layer %lu, but layers go from 0 to %d", key->name,
                             (unsigned long)layer, LAYERS - 1);
        }
        mask |= 1u << layer;
    }
    *(uint32_t *)out = mask;
    return PLUMB_OK;
}

/* "#rrggbb" or "#rgb". */
static bool parse_hex_color(const char *text, plumb_vec3 *out)
{
    size_t digits = text[0] == '#' ? strspn(text + 1, SC_HEX_DIGITS) : 0;
    if ((digits != 3 && digits != 6) || text[1 + digits]) {
        return false;
    }
    unsigned long all = strtoul(text + 1, NULL, 16);
    size_t bits = digits / 3 * 4;
    unsigned long full = (1ul << bits) - 1;
    *out = v3((float)(all >> 2 * bits) / (float)full, (float)(all >> bits & full) / (float)full,
              (float)(all & full) / (float)full);
    return true;
}

plumb_status sc_read_color(sc_reader *reader, const sc_key *key, const sc_node *value, void *out)
{
    plumb_vec3 rgb = v3_all(-1);
    if (!parse_hex_color(value->text, &rgb) && value->kind == SC_LIST && value->count == 3) {
        PL_TRY(sc_read_vector(reader, key, value, &rgb));
    }
    if (v3_largest(rgb) > 1 || v3_largest(v3_neg(rgb)) > 0) {
        return SC_EXPECTED(reader, key, value,
                           "[red, green, blue], each from 0 to 1, or \"#rrggbb\" in quotes");
    }
    *(plumb_scene_color *)out = (plumb_scene_color){1, rgb.x, rgb.y, rgb.z};
    return PLUMB_OK;
}
