/* Pictures, one or a sequence. */
#include <limits.h>
#include <math.h>
#include <string.h>

#include "output.h"
#include "picture.h"
#include "progress.h"

static exit_code write_picture(studio *room, const char *path)
{
    output out;
    plumb_error error;
    TRY(output_open(&out, path, false));
    return output_close(&out, cli_relay(studio_write_picture(room, out.file, &error), &error));
}

/* out.png gives out-0001.png and so on. */
static void name_frame(const arguments *given, uint32_t frame, char out_path[PATH_MAX + 16])
{
    const char *dot = strrchr(given->output, '.');
    int digits = snprintf(NULL, 0, "%lu", (unsigned long)given->frames);
    (void)snprintf(out_path, PATH_MAX + 16, "%.*s-%0*lu%s", (int)(dot - given->output),
                   given->output, digits > 4 ? digits : 4, (unsigned long)frame + 1, dot);
}

/* Each frame shows the step that is nearest to its time. */
static exit_code write_frames(const arguments *given, plumb_scene *scene, studio *room)
{
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    uint64_t first_step = contents->steps;
    char path[PATH_MAX + 16];
    progress bar = progress_begin(true);
    for (uint32_t frame = 0; frame < given->frames; frame++) {
        uint64_t step = first_step + (uint64_t)floor(frame * contents->rate / given->fps + 0.5);
        while (contents->steps < step) {
            TRY(cli_step(scene, &bar));
        }
        name_frame(given, frame, path);
        TRY(output_spare(path, given));
        TRY(write_picture(room, path));
        progress_say(&bar, (frame + 1.0) / given->frames, "frame %lu of %lu",
                     (unsigned long)frame + 1, (unsigned long)given->frames);
    }
    progress_end(&bar);
    printf("wrote %lu frame%s, up to %s\n", (unsigned long)given->frames,
           given->frames == 1 ? "" : "s", path);
    return EXIT_DONE;
}

static exit_code write_still(const arguments *given, studio *room)
{
    TRY(write_picture(room, given->output));
    printf("wrote %s\n", given->output);
    return EXIT_DONE;
}

static exit_code render_scene(const arguments *given, plumb_scene *scene)
{
    TRY(cli_simulate(given, scene, NULL, NULL));
    picture_options options = {.width = given->width,
                               .height = given->height,
                               .eye = given->given & WITH(EYE) ? &given->eye : NULL,
                               .target = given->given & WITH(TARGET) ? &given->target : NULL,
                               .field_of_view = given->field_of_view,
                               .overlays = given->overlays};
    studio *room = NULL;
    plumb_error error;
    TRY(cli_relay(studio_open(scene, &options, &room, &error), &error));
    exit_code code =
        given->frames > 0 ? write_frames(given, scene, room) : write_still(given, room);
    studio_close(room);
    return code;
}

exit_code cli_render(const arguments *given)
{
    if (!output_ends_in(given->output, ".png")) {
        return cli_complain(EXIT_BAD_INPUT, "pictures are PNG, so '%s' must end in .png",
                            given->output);
    }
    if ((given->given & WITH(FPS)) && given->frames == 0) {
        return cli_complain(EXIT_BAD_INPUT, "--fps is for a sequence; add --frames N");
    }
    TRY(output_spare(given->output, given));
    return cli_with_scene(given, render_scene);
}
