#include "output.h"
#include "plumb/scene_export.h"

static plumb_status write_part(void *file, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, file) == size ? PLUMB_OK : PLUMB_ERROR_SYSTEM;
}

static exit_code write_mesh(const arguments *given, plumb_scene *scene, const output *out)
{
    TRY(cli_simulate(given, scene, NULL, NULL));
    uint32_t format = output_ends_in(given->output, ".obj") ? PLUMB_EXPORT_OBJ : PLUMB_EXPORT_GLB;
    plumb_scene_error error;
    plumb_status status = plumb_scene_export(scene, format, write_part, out->file, &error);
    TRY(output_check(out));
    return status == PLUMB_OK ? EXIT_DONE : cli_report(&error);
}

static exit_code export_scene(const arguments *given, plumb_scene *scene)
{
    output out;
    TRY(output_open(&out, given->output, false));
    FILE *summary = output_beside(&out);
    TRY(output_close(&out, write_mesh(given, scene, &out)));
    uint32_t ropes = plumb_scene_read(scene)->rope_count;
    (void)fprintf(summary, "wrote %s: %lu rope%s\n", given->output, (unsigned long)ropes,
                  ropes == 1 ? "" : "s");
    return EXIT_DONE;
}

exit_code cli_export(const arguments *given)
{
    if (!output_ends_in(given->output, ".obj") && !output_ends_in(given->output, ".glb")) {
        return cli_complain(EXIT_BAD_INPUT,
                            "meshes are OBJ or GLB, so '%s' must end in .obj or .glb",
                            given->output);
    }
    TRY(output_spare(given->output, given));
    return cli_with_scene(given, export_scene);
}
