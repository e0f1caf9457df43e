/* Keeping a scene's mesh files within reach when it is written to another folder. */
#ifndef PLUMB_CLI_RELOCATE_H
#define PLUMB_CLI_RELOCATE_H

#include "cli.h"
#include "plumb/scene_document.h"

/* Rewrites each relative `file` so that it starts at the folder of `destination`. */
exit_code relocate_meshes(plumb_document *document, const char *destination);

#endif
