/* What the file formats share. They take one rope at a time, so that memory stays small. */
#ifndef SC_EXPORT_EXPORT_H
#define SC_EXPORT_EXPORT_H

#include "plumb/scene_export.h"
#include "report.h"
#include "text/buffer.h"

typedef struct sc_exporter {
    plumb_world *world;
    const plumb_scene_contents *contents;
    plumb_export_writer *writer;
    void *context;
    plumb_scene_error *error;
    plumb_tube_mesh mesh; /* of the rope that was last meshed */
    sc_buffer room;       /* for that */
    sc_buffer out;        /* what has not been handed to the writer yet */
} sc_exporter;

plumb_status sc_mesh_rope(sc_exporter *exporter, uint32_t place);
plumb_status sc_flush_export(sc_exporter *exporter);

plumb_status sc_export_obj(sc_exporter *exporter);
plumb_status sc_export_glb(sc_exporter *exporter);

#endif
