/* What the fuzz targets share. Each aborts on a broken promise; sanitizers see to the rest. */
#ifndef PLUMB_TESTS_FUZZ_H
#define PLUMB_TESTS_FUZZ_H

#include <stdio.h>
#include <stdlib.h>

#include "plumb/scene_export.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

#define REQUIRE(holds, why)                                                                        \
    ((holds) ? (void)0 : ((void)fprintf(stderr, "not so: %s (%s)\n", #holds, why), abort()))

static inline plumb_status discard(void *context, const void *bytes, size_t size)
{
    (void)context, (void)bytes, (void)size;
    return PLUMB_OK;
}

/* Does what the program would with a scene, as long as that is quick. A step may be refused. */
static inline void exercise(plumb_scene *scene)
{
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    uint32_t points = 0;
    for (uint32_t i = 0; i < contents->rope_count; i++) {
        plumb_rope_info info = {.size = sizeof info};
        (void)plumb_rope_read_info(plumb_scene_world(scene), contents->ropes[i].id, &info);
        points += info.point_count;
    }
    if (points > 400 || contents->rate < 20) {
        return;
    }
    for (int step = 0; step < 3 && plumb_scene_step(scene, NULL) == PLUMB_OK; step++) {
        (void)plumb_scene_update_cameras(scene, (float)(1 / contents->rate), 1, NULL);
    }
    uint64_t hash = 0;
    REQUIRE(plumb_scene_hash(scene, &hash) == PLUMB_OK, "");
    if (points < 20) {
        (void)plumb_scene_export(scene, PLUMB_EXPORT_OBJ, discard, NULL, NULL);
    }
}

#endif
