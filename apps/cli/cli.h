/* The plumb program: its commands, their arguments, and how they end. */
#ifndef PLUMB_CLI_H
#define PLUMB_CLI_H

#include <stdbool.h>
#include <stdio.h>

#include "base/check.h"
#include "plumb/scene.h"

typedef enum exit_code { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_BAD_INPUT = 2 } exit_code;

/* Returns from the calling function unless the call is done. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        exit_code tried = (call);                                                                  \
        if (tried != EXIT_DONE) {                                                                  \
            return tried;                                                                          \
        }                                                                                          \
    } while (0)

typedef enum option_id {
    OPTION_SECONDS,
    OPTION_OUTPUT,
    OPTION_ROPE,
    OPTION_TRACE,
    OPTION_EVERY,
    OPTION_SAVE,
    OPTION_RESUME,
    OPTION_SIZE,
    OPTION_EYE,
    OPTION_TARGET,
    OPTION_FOV,
    OPTION_FRAMES,
    OPTION_FPS,
    OPTION_OVERLAYS,
    OPTION_DEBUG,
    OPTION_HOST,
    OPTION_THREADS,
    OPTION_SIMD,
    OPTION_COUNT
} option_id;

#define WITH(option) (1u << OPTION_##option)

typedef struct arguments {
    uint32_t given; /* WITH(...) for each option */
    const char *scene;
    plumb_vec3 point;
    plumb_scene_options load;
    double seconds;
    const char *output, *trace, *save, *resume, *rope;
    uint32_t every;
    uint32_t width, height;
    plumb_vec3 eye, target;
    float field_of_view; /* radians */
    uint32_t frames;
    double fps;
    uint32_t overlays; /* those of --debug too */
} arguments;

typedef struct option {
    const char *name, *short_name;
    const char *value; /* its placeholder in the help; null for a switch */
    const char *help;
    const char *wanted; /* what a wrong value should have been */
    bool (*parse)(const char *text, arguments *out);
} option;

typedef struct command {
    const char *name;
    const char *operands; /* as the help shows them */
    int least_operands, most_operands;
    uint32_t options, required; /* WITH(...) */
    const char *summary, *details;
    exit_code (*run)(const arguments *given);
} command;

/* ---- arguments.c ---- */

#define SIMD_COUNT (PLUMB_SIMD_NEON + 1)

extern const option cli_options[OPTION_COUNT];
extern const char *const cli_simd_names[SIMD_COUNT]; /* by PLUMB_SIMD_... */

/* The words after the command's name. A mistake is printed. */
exit_code cli_parse(const command *chosen, int count, char **words, arguments *out);

/* ---- help.c ---- */

void cli_print_overview(FILE *to, const command *commands, size_t count);
void cli_print_help(const command *chosen);

/* ---- commands.c, and a file for each of the others ---- */

exit_code cli_check(const arguments *given);
exit_code cli_gravity(const arguments *given);
exit_code cli_run(const arguments *given);
exit_code cli_bake(const arguments *given);
exit_code cli_export(const arguments *given);
exit_code cli_render(const arguments *given);
exit_code cli_play(const arguments *given);

/* Each prints a line on standard error, and returns the code to exit with. */
PL_PRINTF(2, 3) exit_code cli_complain(exit_code code, const char *format, ...);
exit_code cli_report(const plumb_scene_error *error);
/* Prints nothing for PLUMB_OK. */
exit_code cli_relay(plumb_status status, const plumb_error *error);

typedef exit_code scene_user(const arguments *given, plumb_scene *scene);

/* Loads the scene, warns of stale bakes, resumes it if asked to, hands it to `use`, and destroys
 * it. */
exit_code cli_with_scene(const arguments *given, scene_user *use);

/* As in "1 field, 3 bodies, 2 ropes". */
void cli_print_contents(FILE *to, const plumb_scene *scene);

struct trace;
struct progress;

/* One step, and the cameras' update. The bar is wiped before any complaint. */
exit_code cli_step(plumb_scene *scene, struct progress *bar);

/* Steps for --seconds, with cameras and a progress bar. The last two may be null. */
exit_code cli_simulate(const arguments *given, plumb_scene *scene, struct trace *log,
                       double *out_stepping_seconds);

#endif
