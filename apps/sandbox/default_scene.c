#include <SDL.h>
#include <stdio.h>

#include "base/check.h"
#include "sandbox/sandbox.h"

#define DEFAULT_SCENE "showcase.yaml"

static bool is_readable(const char *path)
{
    FILE *file = fopen(path, "rb");
    return file && fclose(file) == 0;
}

/* Beside an installed program, beside a build, and in the sources that it was built from. */
bool sandbox_find_scenes(char *out_folder, size_t capacity)
{
    char *program_folder = SDL_GetBasePath();
    const char *const places[][2] = {{program_folder, "../share/plumb/scenes"},
                                     {program_folder, "../scenes"},
                                     {"", SOURCE_SCENES}};
    bool found = false;
    for (size_t i = 0; !found && i < SDL_arraysize(places); i++) {
        if (places[i][0]) {
            int length =
                snprintf(out_folder, capacity, "%s%s/" DEFAULT_SCENE, places[i][0], places[i][1]);
            found = (size_t)length < capacity && is_readable(out_folder);
        }
    }
    SDL_free(program_folder);
    if (found) {
        *SDL_strrchr(out_folder, '/') = '\0';
    }
    return found;
}

plumb_status sandbox_find_default_scene(char *out_path, size_t capacity, plumb_error *out_error)
{
    if (!sandbox_find_scenes(out_path, capacity)) {
        return PL_FAIL(out_error, PLUMB_ERROR_SYSTEM, "",
                       "the default scene, " DEFAULT_SCENE ", is in neither "
                       "../share/plumb/scenes nor ../scenes from the program; name a scene");
    }
    (void)SDL_strlcat(out_path, "/" DEFAULT_SCENE, capacity);
    return PLUMB_OK;
}
