/* Wavefront OBJ: an object for each rope, whose corners have one number for all three lists. */
#include <float.h>
#include <string.h>

#include "export/export.h"

/* OBJ has no quotes, so whatever could end the name or the line becomes an underscore. */
static void put_name(sc_buffer *out, const char *name)
{
    sc_append_text(out, "o ");
    while (*name) {
        size_t line_break =
            strncmp(name, "\xC2\x85", 2) == 0                                                ? 2
            : strncmp(name, "\xE2\x80\xA8", 3) == 0 || strncmp(name, "\xE2\x80\xA9", 3) == 0 ? 3
                                                                                             : 0;
        bool is_safe = !line_break && (unsigned char)*name > ' ' && !strchr("#\\\x7F", *name);
        sc_append(out, is_safe ? name : "_", 1);
        name += line_break ? line_break : 1;
    }
    sc_append_text(out, "\n");
}

static void put_row(sc_buffer *out, const char *word, const float *numbers, int count, int digits)
{
    sc_append_text(out, word);
    for (int i = 0; i < count; i++) {
        sc_append_text(out, " ");
        sc_append_number(out, numbers[i], digits);
    }
    sc_append_text(out, "\n");
}

static void put_mesh(sc_buffer *out, const plumb_tube_mesh *mesh, uint64_t first)
{
    const plumb_tube_vertex *end = mesh->vertices + mesh->vertex_count;
    for (const plumb_tube_vertex *at = mesh->vertices; at < end; at++) {
        put_row(out, "v", (float[]){at->position.x, at->position.y, at->position.z}, 3,
                FLT_DECIMAL_DIG);
    }
    for (const plumb_tube_vertex *at = mesh->vertices; at < end; at++) {
        put_row(out, "vt", (float[]){at->u, at->v}, 2, FLT_DECIMAL_DIG);
    }
    for (const plumb_tube_vertex *at = mesh->vertices; at < end; at++) {
        put_row(out, "vn", (float[]){at->normal.x, at->normal.y, at->normal.z}, 3, FLT_DIG);
    }
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        sc_append_text(out, i % 3 == 0 ? "f" : "");
        for (const char *before = " //"; *before; before++) {
            sc_append(out, before, 1);
            sc_append_count(out, first + mesh->indices[i]);
        }
        sc_append_text(out, i % 3 == 2 ? "\n" : "");
    }
}

plumb_status sc_export_obj(sc_exporter *exporter)
{
    sc_append_text(&exporter->out, "# Ropes from Plumbline " PLUMB_VERSION ", in metres\n");
    uint64_t first = 1;
    for (uint32_t i = 0; i < exporter->contents->rope_count; i++) {
        PL_TRY(sc_mesh_rope(exporter, i));
        put_name(&exporter->out, exporter->contents->ropes[i].name);
        put_mesh(&exporter->out, &exporter->mesh, first);
        PL_TRY(sc_flush_export(exporter));
        first += exporter->mesh.vertex_count;
    }
    return PLUMB_OK;
}
