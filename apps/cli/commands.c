/* What every command needs, and the two that do not simulate. */
#include <stdarg.h>

#include "cli.h"
#include "plumb/gravity.h"
#include "plumb/scene_rigging.h"
#include "plumb/scene_state.h"
#include "text/json.h"
#include "text/spelling.h"

exit_code cli_complain(exit_code code, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char message[8192];
    (void)vsnprintf(message, sizeof message, format, values);
    va_end(values);
    sc_blank_controls(message);
    (void)fprintf(stderr, "plumb: %s\n", message);
    return code;
}

exit_code cli_report(const plumb_scene_error *error)
{
    char text[sizeof *error + 32];
    (void)fprintf(stderr, "%s%s\n", error->file[0] ? "" : "plumb: ",
                  plumb_scene_error_text(error, text, sizeof text));
    return error->bad_input ? EXIT_BAD_INPUT : EXIT_FAILED;
}

exit_code cli_relay(plumb_status status, const plumb_error *error)
{
    exit_code code = status == PLUMB_ERROR_VALUE ? EXIT_BAD_INPUT : EXIT_FAILED;
    return status == PLUMB_OK ? EXIT_DONE : cli_complain(code, "%s", error->message);
}

static void warn_of_stale_bakes(const plumb_scene *scene)
{
    for (uint32_t i = 0; i < plumb_scene_read(scene)->rope_count; i++) {
        plumb_scene_error why;
        if (plumb_scene_check_bake(scene, i, &why) == PLUMB_BAKE_STALE) {
            (void)fprintf(stderr, "%s:%lu:%lu: warning: %s\n", why.file, (unsigned long)why.line,
                          (unsigned long)why.column, why.message);
        }
    }
}

exit_code cli_with_scene(const arguments *given, scene_user *use)
{
    plumb_scene *scene = NULL;
    plumb_scene_error error;
    if (plumb_scene_load(given->scene, &given->load, &scene, &error) != PLUMB_OK) {
        return cli_report(&error);
    }
    warn_of_stale_bakes(scene);
    exit_code code =
        given->resume && plumb_scene_restore_file(scene, given->resume, &error) != PLUMB_OK
            ? cli_report(&error)
            : use(given, scene);
    plumb_scene_destroy(scene);
    return code;
}

void cli_print_contents(FILE *to, const plumb_scene *scene)
{
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    const struct {
        uint32_t count;
        const char *one, *many;
    } kinds[] = {{contents->field_count, "field", "fields"},
                 {contents->body_count, "body", "bodies"},
                 {contents->character_count, "character", "characters"},
                 {contents->camera_count, "camera", "cameras"},
                 {contents->rope_count, "rope", "ropes"},
                 {contents->hand_count, "hand", "hands"},
                 {contents->action_count, "action", "actions"}};
    for (size_t i = 0; i < sizeof kinds / sizeof kinds[0]; i++) {
        if (i == 0 || kinds[i].count > 0) {
            (void)fprintf(to, "%s%lu %s", i > 0 ? ", " : "", (unsigned long)kinds[i].count,
                          kinds[i].count == 1 ? kinds[i].one : kinds[i].many);
        }
    }
}

static exit_code print_verdict(const arguments *given, plumb_scene *scene)
{
    printf("%s: ok (", given->scene);
    cli_print_contents(stdout, scene);
    printf(")\n");
    return EXIT_DONE;
}

exit_code cli_check(const arguments *given) { return cli_with_scene(given, print_verdict); }

static exit_code print_gravity(const arguments *given, plumb_scene *scene)
{
    plumb_vec3 gravity;
    plumb_vec3 up;
    plumb_status status = plumb_gravity_at(plumb_scene_world(scene), &given->point, &gravity, &up);
    if (status != PLUMB_OK) {
        return cli_complain(EXIT_FAILED, "cannot sample gravity: %s", plumb_status_message(status));
    }
    sc_json out = {0};
    sc_json_open(&out, NULL, '{');
    sc_json_vector(&out, "gravity", gravity);
    sc_json_vector(&out, "up", up);
    sc_json_close(&out, '}');
    exit_code code = out.text.failed ? cli_complain(EXIT_FAILED, "out of memory") : EXIT_DONE;
    if (code == EXIT_DONE) {
        (void)puts(out.text.bytes);
    }
    sc_buffer_free(&out.text);
    return code;
}

exit_code cli_gravity(const arguments *given) { return cli_with_scene(given, print_gravity); }
