#include "export/export.h"

#include "handle.h"

static plumb_status build(sc_exporter *exporter, const plumb_tube *tube)
{
    if (plumb_tubes_build(exporter->world, tube, 1, &exporter->mesh) != PLUMB_OK) {
        return sc_relay(exporter->error, SC_NOWHERE, plumb_world_last_error(exporter->world));
    }
    return PLUMB_OK;
}

plumb_status sc_mesh_rope(sc_exporter *exporter, uint32_t place)
{
    const plumb_scene_rope *rope = &exporter->contents->ropes[place];
    const plumb_tube tube = {.size = sizeof tube, .rope = rope->id, .blend = 1, .def = &rope->tube};
    plumb_tube_mesh *mesh = &exporter->mesh;
    *mesh = (plumb_tube_mesh){.size = sizeof *mesh};
    PL_TRY(build(exporter, &tube));

    exporter->room.size = 0;
    mesh->vertices = sc_extend(&exporter->room, mesh->vertex_count * sizeof *mesh->vertices +
                                                    mesh->index_count * sizeof *mesh->indices);
    if (!mesh->vertices) {
        return SC_NO_MEMORY(exporter->error);
    }
    mesh->indices = (uint32_t *)(mesh->vertices + mesh->vertex_count);
    mesh->vertex_capacity = mesh->vertex_count;
    mesh->index_capacity = mesh->index_count;
    return build(exporter, &tube);
}

plumb_status sc_flush_export(sc_exporter *exporter)
{
    sc_buffer *out = &exporter->out;
    if (out->failed) {
        return SC_NO_MEMORY(exporter->error);
    }
    plumb_status status = exporter->writer(exporter->context, out->bytes, out->size);
    out->size = 0;
    return status == PLUMB_OK ? PLUMB_OK
                              : SC_FAIL(exporter->error, status, "the mesh could not be written");
}

plumb_status plumb_scene_export(plumb_scene *scene, uint32_t format, plumb_export_writer *writer,
                                void *context, plumb_scene_error *out_error)
{
    plumb_scene_error spare;
    plumb_scene_error *error = sc_error_for(scene, out_error, &spare);
    PL_TRY(sc_check_between_steps(writer ? scene : NULL, error));
    if (format != PLUMB_EXPORT_OBJ && format != PLUMB_EXPORT_GLB) {
        return SC_FAIL(error, PLUMB_ERROR_VALUE,
                       "format must be PLUMB_EXPORT_OBJ or PLUMB_EXPORT_GLB");
    }
    if (scene->run.contents.rope_count == 0) {
        return SC_REFUSE(error, SC_NOWHERE, "this scene has no ropes, and only ropes are exported");
    }
    sc_exporter exporter = {.world = scene->run.world,
                            .contents = &scene->run.contents,
                            .writer = writer,
                            .context = context,
                            .error = error};
    plumb_status status =
        format == PLUMB_EXPORT_OBJ ? sc_export_obj(&exporter) : sc_export_glb(&exporter);
    sc_buffer_free(&exporter.room);
    sc_buffer_free(&exporter.out);
    return status;
}
