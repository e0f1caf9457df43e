/* getopt would take a negative number for an option, so the words are read here. */
#include <math.h>
#include <string.h>

#include "base/scalar.h"
#include "cli.h"
#include "overlay.h"
#include "picture.h"
#include "text/number.h"
#include "text/spelling.h"

#define TEXT_OF(macro) QUOTED(macro)
#define QUOTED(words) #words

enum { MOST_OPERANDS = 4 };

/* Exactly `count` numbers of at most `limit` in size, with one of the separators between them. */
static bool parse_numbers(const char *text, const char *separators, int count, double limit,
                          double *out)
{
    for (int i = 0; i < count; i++) {
        char piece[128] = "";
        size_t length = strcspn(text, separators);
        bool is_last = text[length] == '\0';
        if (length >= sizeof piece || is_last != (i == count - 1) ||
            !sc_parse_number(memcpy(piece, text, length), &out[i]) || fabs(out[i]) > limit) {
            return false;
        }
        text += length + !is_last;
    }
    return true;
}

static bool is_count(double value) { return value >= 1 && value == floor(value); }

static bool parse_count(const char *text, double limit, uint32_t *out)
{
    double value = 0;
    bool parsed = parse_numbers(text, "", 1, limit, &value) && is_count(value);
    *out = parsed ? (uint32_t)value : 0;
    return parsed;
}

static bool parse_point(const char *text, plumb_vec3 *out)
{
    double xyz[3];
    if (!parse_numbers(text, ",", 3, PL_HUGE, xyz)) {
        return false;
    }
    *out = (plumb_vec3){(float)xyz[0], (float)xyz[1], (float)xyz[2]};
    return true;
}

static bool parse_seconds(const char *text, arguments *out)
{
    return parse_numbers(text, "", 1, PL_HUGE, &out->seconds) && out->seconds >= 0;
}

static bool parse_output(const char *text, arguments *out) { return *(out->output = text); }
static bool parse_trace(const char *text, arguments *out) { return *(out->trace = text); }
static bool parse_save(const char *text, arguments *out) { return *(out->save = text); }
static bool parse_resume(const char *text, arguments *out) { return *(out->resume = text); }
static bool parse_rope(const char *text, arguments *out) { return *(out->rope = text); }
static bool parse_host(const char *text, arguments *out) { return *(out->load.host = text); }
static bool parse_eye(const char *text, arguments *out) { return parse_point(text, &out->eye); }

static bool parse_target(const char *text, arguments *out)
{
    return parse_point(text, &out->target);
}

static bool parse_every(const char *text, arguments *out)
{
    return parse_count(text, UINT32_MAX, &out->every);
}

static bool parse_threads(const char *text, arguments *out)
{
    return parse_count(text, PLUMB_MAX_THREADS, &out->load.threads);
}

static bool parse_size(const char *text, arguments *out)
{
    double sides[2];
    if (!parse_numbers(text, "xX", 2, PICTURE_MAX_SIDE, sides) || !is_count(sides[0]) ||
        !is_count(sides[1])) {
        return false;
    }
    out->width = (uint32_t)sides[0];
    out->height = (uint32_t)sides[1];
    return true;
}

static bool parse_frames(const char *text, arguments *out)
{
    return parse_count(text, 1e6, &out->frames);
}

static bool parse_fps(const char *text, arguments *out)
{
    return parse_numbers(text, "", 1, 1e4, &out->fps) && out->fps >= 0.01;
}

static bool parse_fov(const char *text, arguments *out)
{
    double degrees = 0;
    bool parsed = parse_numbers(text, "", 1, 179, &degrees) && degrees >= 1;
    out->field_of_view = (float)degrees * PL_DEGREE;
    return parsed;
}

static bool parse_overlays(const char *text, arguments *out)
{
    do {
        char word[32];
        size_t length = strcspn(text, ", ");
        (void)snprintf(word, sizeof word, "%.*s", (int)length, text);
        uint32_t named = sc_same_word(word, "all") ? (1u << OVERLAY_COUNT) - 1 : 0;
        for (int i = 0; i < OVERLAY_COUNT; i++) {
            named |= (uint32_t)sc_same_word(word, overlay_names[i]) << i;
        }
        if (!named) {
            return false;
        }
        out->overlays |= named;
        text += length + strspn(text + length, ", ");
    } while (*text);
    return true;
}

static bool parse_simd(const char *text, arguments *out)
{
    for (uint32_t simd = 0; simd < SIMD_COUNT; simd++) {
        if (sc_same_word(text, cli_simd_names[simd])) {
            out->load.simd = simd;
            return true;
        }
    }
    return false;
}

const char *const cli_simd_names[SIMD_COUNT] = {[PLUMB_SIMD_AUTO] = "auto",
                                                [PLUMB_SIMD_SCALAR] = "scalar",
                                                [PLUMB_SIMD_SSE2] = "sse2",
                                                [PLUMB_SIMD_AVX2] = "avx2",
                                                [PLUMB_SIMD_NEON] = "neon"};

#define OVERLAY_WORDS "states,gravity,fields,nodes,anchors,contacts,tension; or all"
#define A_POINT "three numbers with commas between them, as in 4,2.5,-10"

const option cli_options[OPTION_COUNT] = {
    [OPTION_SECONDS] = {"--seconds", NULL, "S", "How long to simulate, to the nearest step",
                        "a number from 0 to 1e9, as in 2.5", parse_seconds},
    [OPTION_OUTPUT] = {"--output", "-o", "FILE", "The file to write", "a path", parse_output},
    [OPTION_ROPE] = {"--rope", NULL, "NAME", "Bake only this rope, and those that share its loads",
                     "a rope's name", parse_rope},
    [OPTION_TRACE] = {"--trace", NULL, "FILE",
                      "Write the state as JSON Lines; - is standard output", "a path", parse_trace},
    [OPTION_EVERY] = {"--every", NULL, "N", "Trace every Nth step (default 1)",
                      "a whole number, at least 1", parse_every},
    [OPTION_SAVE] = {"--save", NULL, "FILE", "Write the whole state at the end", "a path",
                     parse_save},
    [OPTION_RESUME] = {"--resume", NULL, "FILE", "Go on from a state that --save wrote", "a path",
                       parse_resume},
    [OPTION_SIZE] = {"--size", NULL, "WxH", "In pixels (default 1280x720)",
                     "as in 1280x720, each from 1 to " TEXT_OF(PICTURE_MAX_SIDE), parse_size},
    [OPTION_EYE] = {"--eye", NULL, "X,Y,Z", "Where to look from", A_POINT, parse_eye},
    [OPTION_TARGET] = {"--target", NULL, "X,Y,Z", "What to look at", A_POINT, parse_target},
    [OPTION_FOV] = {"--fov", NULL, "DEGREES", "The vertical field of view", "from 1 to 179",
                    parse_fov},
    [OPTION_FRAMES] = {"--frames", NULL, "N",
                       "Write a sequence: out.png gives out-0001.png and so on",
                       "a whole number from 1 to 1000000", parse_frames},
    [OPTION_FPS] = {"--fps", NULL, "F", "A sequence's frames for each second (default 30)",
                    "from 0.01 to 10000", parse_fps},
    [OPTION_OVERLAYS] = {"--overlays", NULL, "LIST", "Any of " OVERLAY_WORDS,
                         "any of " OVERLAY_WORDS, parse_overlays},
    [OPTION_DEBUG] = {"--debug", NULL, NULL, "The same as --overlays states,gravity", NULL, NULL},
    [OPTION_HOST] = {"--host", NULL, "jolt|bullet",
                     "The rigid-body engine (default jolt, where there is one)", "jolt or bullet",
                     parse_host},
    [OPTION_THREADS] = {"--threads", NULL, "N", "How many threads (default one for each core)",
                        "a whole number from 1 to " TEXT_OF(PLUMB_MAX_THREADS), parse_threads},
    [OPTION_SIMD] = {"--simd", NULL, "auto|scalar",
                     "The ropes' code path; also sse2, avx2 or neon (default auto)",
                     "auto, scalar, sse2, avx2 or neon", parse_simd},
};

static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] && !strchr("0123456789.", word[1]);
}

/* OPTION_COUNT, with a complaint, if the command has no such option. */
static option_id find_option(const command *chosen, const char *word)
{
    char name[64];
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    sc_guess guess = {.typed = name};
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        const option *each = &cli_options[id];
        if (!(chosen->options >> id & 1)) {
            continue;
        }
        if (strcmp(name, each->name) == 0 ||
            (each->short_name && strcmp(name, each->short_name) == 0)) {
            return id;
        }
        sc_guess_offer(&guess, each->name);
    }
    (void)cli_complain(EXIT_BAD_INPUT, "%s has no option '%s'; %s", chosen->name, name,
                       sc_guess_advice(&guess));
    return OPTION_COUNT;
}

/* Reads "--name value" or "--name=value", and moves `*at` to its last word. */
static exit_code take_option(const command *chosen, int count, char **words, int *at,
                             arguments *out)
{
    option_id id = find_option(chosen, words[*at]);
    if (id == OPTION_COUNT) {
        return EXIT_BAD_INPUT;
    }
    const option *found = &cli_options[id];
    const char *value = strchr(words[*at], '=');
    out->given |= 1u << id;
    if (!found->value) {
        return value ? cli_complain(EXIT_BAD_INPUT, "%s takes no value", found->name) : EXIT_DONE;
    }
    if (!value && (*at + 1 == count || is_option(words[*at + 1]))) {
        return cli_complain(EXIT_BAD_INPUT, "%s needs a value: %s", found->name, found->wanted);
    }
    value = value ? value + 1 : words[++*at];
    if (!found->parse(value, out)) {
        return cli_complain(EXIT_BAD_INPUT, "%s is '%s', but must be %s", found->name, value,
                            found->wanted);
    }
    return EXIT_DONE;
}

static exit_code take_operand(const command *chosen, int place, const char *word, arguments *out)
{
    if (place >= chosen->most_operands || place >= MOST_OPERANDS) {
        return cli_complain(EXIT_BAD_INPUT, "%s takes %s, so '%s' is one too many", chosen->name,
                            chosen->operands, word);
    }
    if (place == 0) {
        out->scene = word;
        return EXIT_DONE;
    }
    double value = 0;
    if (!parse_numbers(word, "", 1, PL_HUGE, &value)) {
        return cli_complain(EXIT_BAD_INPUT, "%c is '%s', but must be one number from -1e9 to 1e9",
                            "XYZ"[place - 1], word);
    }
    float *const axes[] = {&out->point.x, &out->point.y, &out->point.z};
    *axes[place - 1] = (float)value;
    return EXIT_DONE;
}

exit_code cli_parse(const command *chosen, int count, char **words, arguments *out)
{
    *out = (arguments){.every = 1, .fps = 30};
    int operands = 0;
    bool options_ended = false;
    for (int at = 0; at < count; at++) {
        if (options_ended || !is_option(words[at])) {
            TRY(take_operand(chosen, operands++, words[at], out));
        } else if (strcmp(words[at], "--") == 0) {
            options_ended = true;
        } else {
            TRY(take_option(chosen, count, words, &at, out));
        }
    }
    out->overlays |= out->given & WITH(DEBUG) ? OVERLAYS_DEBUG : 0;
    if (operands < chosen->least_operands) {
        return cli_complain(EXIT_BAD_INPUT, "%s needs %s; see 'plumb %s --help'", chosen->name,
                            chosen->operands, chosen->name);
    }
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        const option *each = &cli_options[id];
        if ((chosen->required & ~out->given) >> id & 1) {
            return cli_complain(EXIT_BAD_INPUT, "%s needs %s %s; see 'plumb %s --help'",
                                chosen->name, each->short_name ? each->short_name : each->name,
                                each->value, chosen->name);
        }
    }
    return EXIT_DONE;
}
