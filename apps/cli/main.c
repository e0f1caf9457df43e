#include <errno.h>
#include <string.h>

#include "cli.h"
#include "text/spelling.h"

#define SIMULATION (WITH(HOST) | WITH(THREADS) | WITH(SIMD))
#define PICTURE (WITH(SIZE) | WITH(DEBUG))
#define STUDIO (WITH(EYE) | WITH(TARGET) | WITH(FOV) | WITH(FRAMES) | WITH(FPS) | WITH(OVERLAYS))

static const command commands[] = {
    {"play", "[SCENE]", 0, 1, PICTURE | WITH(OVERLAYS) | WITH(TRACE) | WITH(EVERY) | SIMULATION, 0,
     "Play and edit a scene in a window",
     "With no scene, it plays the one that comes with Plumbline. The trace is written as it goes.",
     cli_play},
    {"run", "SCENE", 1, 1,
     WITH(SECONDS) | WITH(TRACE) | WITH(EVERY) | WITH(SAVE) | WITH(RESUME) | SIMULATION,
     WITH(SECONDS), "Simulate a scene with no display, and print a summary",
     "The trace has a line of JSON for the state as loaded, every Nth step, and the last.",
     cli_run},
    {"check", "SCENE", 1, 1, SIMULATION, 0, "Load a scene, and say what is wrong with it",
     "It reads the meshes, builds the world and tries out the whole timeline.", cli_check},
    {"gravity", "SCENE X Y Z", 4, 4, SIMULATION, 0, "Print gravity and up at a point, as JSON",
     "The fields are as loaded, before the timeline. Where there is no gravity, up is zero.",
     cli_gravity},
    {"render", "SCENE", 1, 1,
     WITH(OUTPUT) | WITH(SECONDS) | WITH(RESUME) | PICTURE | STUDIO | SIMULATION, WITH(OUTPUT),
     "Write a PNG picture of a scene, with no display",
     "It simulates for --seconds first, if given. The view is the scene's own, or else is framed\n"
     "on what moves.",
     cli_render},
    {"export", "SCENE", 1, 1, WITH(OUTPUT) | WITH(SECONDS) | WITH(RESUME) | SIMULATION,
     WITH(OUTPUT), "Write the ropes' tubes as an .obj or a .glb file",
     "It simulates for --seconds first, if given. A GLB has the ropes' material and normal map.",
     cli_export},
    {"bake", "SCENE", 1, 1, WITH(OUTPUT) | WITH(SECONDS) | WITH(ROPE) | SIMULATION, WITH(OUTPUT),
     "Settle the ropes, and write the scene with them baked in",
     "They get up to --seconds to come to rest, 60 by default. The output may be the scene itself.",
     cli_bake},
};

#define COMMAND_COUNT (sizeof commands / sizeof commands[0])

static bool asks_for_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static void print_version(void)
{
    printf("plumb %s\nhosts:", plumb_version());
    for (uint32_t i = 0; plumb_engine_name(i); i++) {
        printf(" %s", plumb_engine_name(i));
    }
    printf("\n");
}

/* Null, with a complaint, if there is none. */
static const command *find_command(const char *name)
{
    sc_guess guess = {.typed = name};
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (sc_same_word(name, commands[i].name)) {
            return &commands[i];
        }
        sc_guess_offer(&guess, commands[i].name);
    }
    (void)cli_complain(EXIT_BAD_INPUT, "there is no command '%s'; %s", name,
                       sc_guess_advice(&guess));
    return NULL;
}

static exit_code dispatch(int count, char **words)
{
    bool wants_help = count > 0 && (asks_for_help(words[0]) || strcmp(words[0], "help") == 0);
    words += wants_help;
    count -= wants_help;
    if (count == 0) {
        cli_print_overview(wants_help ? stdout : stderr, commands, COMMAND_COUNT);
        return wants_help ? EXIT_DONE : EXIT_BAD_INPUT;
    }
    if (strcmp(words[0], "--version") == 0) {
        print_version();
        return EXIT_DONE;
    }
    const command *chosen = find_command(words[0]);
    if (!chosen) {
        return EXIT_BAD_INPUT;
    }
    for (int i = 1; i < count && strcmp(words[i], "--") != 0; i++) {
        wants_help |= asks_for_help(words[i]);
    }
    if (wants_help) {
        cli_print_help(chosen);
        return EXIT_DONE;
    }
    arguments given;
    TRY(cli_parse(chosen, count - 1, words + 1, &given));
    return chosen->run(&given);
}

int main(int argc, char **argv)
{
    exit_code code = dispatch(argc > 0 ? argc - 1 : 0, argv + 1);
    if ((fflush(stdout) != 0 || ferror(stdout)) && code == EXIT_DONE) {
        code = cli_complain(EXIT_FAILED, "cannot write to standard output: %s", strerror(errno));
    }
    return (int)code;
}
