/* Writing a scene's ropes as a mesh file, for a modelling program or another engine. */
#ifndef PLUMB_SCENE_EXPORT_H
#define PLUMB_SCENE_EXPORT_H

#include "plumb/scene.h"

enum {
    PLUMB_EXPORT_OBJ = 0, /* positions, UVs and normals */
    PLUMB_EXPORT_GLB = 1  /* with tangents too, a material for each colour, and the fibres' maps */
};

/* Takes the next part of a file, on the calling thread. Any status but PLUMB_OK ends the export. */
typedef plumb_status plumb_export_writer(void *context, const void *bytes, size_t size);

/* Writes each rope's tube as it now lies, in the world, under the rope's name. Between steps only.
 * A scene with no rope is refused. `out_error` may be null. */
PLUMB_API plumb_status plumb_scene_export(plumb_scene *scene, uint32_t format,
                                          plumb_export_writer *writer, void *context,
                                          plumb_scene_error *out_error);

#endif
