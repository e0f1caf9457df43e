/* Setting up, settling and baking with no window. */
#include <string.h>

#include "output.h"
#include "plumb/scene_rigging.h"
#include "progress.h"
#include "relocate.h"
#include "text/spelling.h"

enum { STEPS_AT_A_TIME = 6, MOST_ROPES_NAMED = 10 };

static exit_code choose_rope(const arguments *given, const plumb_scene *scene, uint32_t *out_rope)
{
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    *out_rope = PLUMB_SCENE_NONE;
    if (contents->rope_count == 0) {
        return cli_complain(EXIT_BAD_INPUT, "'%s' has no ropes to bake", given->scene);
    }
    if (!given->rope) {
        return EXIT_DONE;
    }
    sc_guess guess = {.typed = given->rope};
    for (*out_rope = 0; *out_rope < contents->rope_count; ++*out_rope) {
        if (strcmp(contents->ropes[*out_rope].name, given->rope) == 0) {
            return EXIT_DONE;
        }
        sc_guess_offer(&guess, contents->ropes[*out_rope].name);
    }
    return cli_complain(EXIT_BAD_INPUT, "there is no rope named '%s'; %s", given->rope,
                        sc_guess_advice(&guess));
}

static exit_code settle(const arguments *given, plumb_scene *scene, plumb_scene_settling *now)
{
    double patience = given->given & WITH(SECONDS) ? given->seconds : PLUMB_SETTLING_SECONDS;
    plumb_scene_error error;
    progress bar = progress_begin(true);
    plumb_status status = plumb_scene_settle(scene, 0, now, &error);
    while (status == PLUMB_OK && now->moving > 0 && now->seconds < patience) {
        status = plumb_scene_settle(scene, STEPS_AT_A_TIME, now, &error);
        progress_say(&bar, (double)(now->ropes - now->moving) / now->ropes,
                     "%lu of %lu at rest after %.1f s; up to %.2g m/s",
                     (unsigned long)(now->ropes - now->moving), (unsigned long)now->ropes,
                     (double)now->seconds, (double)now->speed);
    }
    progress_end(&bar);
    return status == PLUMB_OK ? EXIT_DONE : cli_report(&error);
}

static exit_code name_the_restless(const plumb_scene *scene, const plumb_scene_settling *end)
{
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    (void)cli_complain(
        EXIT_FAILED,
        "'%s' never settles: it still moves at %.2g m/s after %.0f s, so it is not baked",
        contents->ropes[end->fastest].name, (double)end->speed, (double)end->seconds);
    uint32_t named = 1;
    for (uint32_t i = 0; i < contents->rope_count && named < MOST_ROPES_NAMED; i++) {
        if (i != end->fastest && plumb_scene_is_settling(scene, i)) {
            (void)cli_complain(EXIT_FAILED, "nor does '%s'", contents->ropes[i].name);
            named++;
        }
    }
    if (end->moving > named) {
        (void)cli_complain(EXIT_FAILED, "nor do %lu more", (unsigned long)(end->moving - named));
    }
    return cli_complain(EXIT_FAILED, "a rope needs something to hang from or to lie on; if it only "
                                     "needs longer, raise --seconds");
}

/* A stream has no folder of its own, so its meshes' paths stay. */
static exit_code write_baked(const plumb_scene *scene, plumb_document *document, const output *out)
{
    plumb_scene_error error;
    if (plumb_scene_bake(scene, document, NULL, &error) != PLUMB_OK) {
        return cli_report(&error);
    }
    if (out->destination) {
        TRY(relocate_meshes(document, out->path));
    }
    if (output_is_one_file(out->path, plumb_document_path(document)) &&
        plumb_document_file_changed(document)) {
        return cli_complain(
            EXIT_FAILED,
            "'%s' was edited while its ropes settled, so it is left as it is; bake again",
            out->path);
    }
    size_t size = 0;
    const void *bytes = plumb_document_bytes(document, &size);
    (void)fwrite(bytes, 1, size, out->file);
    return EXIT_DONE;
}

static exit_code bake_scene(const arguments *given, plumb_scene *scene, plumb_document *document)
{
    uint32_t rope = 0;
    plumb_scene_error error;
    TRY(choose_rope(given, scene, &rope));
    if (plumb_scene_set_up(scene, rope, &error) != PLUMB_OK) {
        return cli_report(&error);
    }
    output out;
    TRY(output_open(&out, given->output, false));
    FILE *summary = output_beside(&out);
    plumb_scene_settling end = {.size = sizeof end};
    exit_code code = settle(given, scene, &end);
    if (code == EXIT_DONE) {
        code = end.moving < end.ropes ? write_baked(scene, document, &out)
                                      : name_the_restless(scene, &end);
    }
    TRY(output_close(&out, code));
    (void)fprintf(summary, "wrote %s: %lu of %lu rope%s baked, after %.1f s of settling\n",
                  given->output, (unsigned long)(end.ropes - end.moving), (unsigned long)end.ropes,
                  end.ropes == 1 ? "" : "s", (double)end.seconds);
    return end.moving > 0 ? name_the_restless(scene, &end) : EXIT_DONE;
}

exit_code cli_bake(const arguments *given)
{
    plumb_document *document = NULL;
    plumb_scene *scene = NULL;
    plumb_scene_error error;
    if (plumb_document_open(given->scene, &document, &error) != PLUMB_OK) {
        return cli_report(&error);
    }
    size_t size = 0;
    const void *text = plumb_document_bytes(document, &size);
    exit_code code =
        plumb_scene_load_text(given->scene, text, size, &given->load, &scene, &error) == PLUMB_OK
            ? bake_scene(given, scene, document)
            : cli_report(&error);
    plumb_scene_destroy(scene);
    plumb_document_destroy(document);
    return code;
}
