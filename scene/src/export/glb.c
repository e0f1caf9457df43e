/* Binary glTF 2.0. The JSON comes first and must describe all the data, so each rope is meshed
 * twice. The data are the two maps, and then each rope's vertices and indices.
 *
 * glTF's v runs down the picture, so v and the maps' rows are both flipped. */
#include <stb_image_write.h>

#include "base/vec.h"
#include "export/export.h"
#include "index.h"
#include "text/json.h"

enum { MAP_SIDE = 256, NORMAL_MAP = 0, SHADE_MAP = 1, MAP_COUNT = 2 };
enum {
    GL_UNSIGNED_INT = 5125,
    GL_FLOAT = 5126,
    GL_ARRAY_BUFFER = 34962,
    GL_ELEMENT_ARRAY_BUFFER = 34963
};

#define HEMP ((plumb_scene_color){1, 0.83f, 0.72f, 0.53f})

/* The document's lists, as they fill. */
typedef struct gltf {
    sc_json children, nodes, meshes, materials, accessors, views, whole;
    uint32_t accessor_count, view_count;
    uint64_t data_size;
    sc_buffer maps;
    sc_arena arena;
    sc_index colors; /* to materials */
} gltf;

static void pad(sc_buffer *buffer, const char *with)
{
    sc_append(buffer, with, (4 - buffer->size % 4) % 4);
}

static uint32_t add_view(gltf *file, uint64_t size, uint32_t target)
{
    sc_json_open(&file->views, NULL, '{');
    sc_json_count(&file->views, "buffer", 0);
    sc_json_count(&file->views, "byteOffset", file->data_size);
    sc_json_count(&file->views, "byteLength", size);
    if (target == GL_ARRAY_BUFFER) {
        sc_json_count(&file->views, "byteStride", sizeof(plumb_tube_vertex));
    }
    if (target) {
        sc_json_count(&file->views, "target", target);
    }
    sc_json_close(&file->views, '}');
    file->data_size += (size + 3) / 4 * 4;
    return file->view_count++;
}

static void take_png(void *buffer, void *bytes, int size)
{
    sc_append(buffer, bytes, (size_t)size);
}

/* The fibres' normals, and a grey that darkens the colour between them. */
static bool add_maps(gltf *file)
{
    uint8_t(*fibres)[MAP_SIDE][4] = sc_arena_take(&file->arena, MAP_SIDE, sizeof *fibres);
    uint8_t(*pixels)[MAP_SIDE][3] = sc_arena_take(&file->arena, MAP_SIDE, sizeof *pixels);
    if (!fibres || !pixels || plumb_tube_normal_map(MAP_SIDE, (uint8_t *)fibres) != PLUMB_OK) {
        return false;
    }
    for (int map = 0; map < MAP_COUNT; map++) {
        for (int i = 0; i < MAP_SIDE * MAP_SIDE * 3; i++) {
            int row = i / 3 / MAP_SIDE;
            int column = i / 3 % MAP_SIDE;
            const uint8_t *fibre = fibres[MAP_SIDE - 1 - row][column];
            pixels[row][column][i % 3] =
                map == NORMAL_MAP ? fibre[i % 3] : (uint8_t)(170 + fibre[3] / 3);
        }
        size_t start = file->maps.size;
        if (!stbi_write_png_to_func(take_png, &file->maps, MAP_SIDE, MAP_SIDE, 3, pixels, 0)) {
            return false;
        }
        (void)add_view(file, file->maps.size - start, 0);
        pad(&file->maps, "\0\0\0");
    }
    return !file->maps.failed;
}

static float linear(float srgb)
{
    return srgb <= 0.04045f ? srgb / 12.92f : pl_min(powf((srgb + 0.055f) / 1.055f, 2.4f), 1);
}

static void put_texture(sc_json *out, const char *key, uint32_t map)
{
    sc_json_open(out, key, '{');
    sc_json_count(out, "index", map);
    sc_json_close(out, '}');
}

/* PLUMB_SCENE_NONE when memory runs out. */
static uint32_t material_for(gltf *file, const plumb_scene_color *given)
{
    uint32_t known = sc_index_find(&file->colors, given, sizeof *given);
    uint32_t next = file->colors.count;
    if (known != PLUMB_SCENE_NONE ||
        !sc_index_set(&file->colors, &file->arena, given, sizeof *given, next)) {
        return known;
    }
    plumb_scene_color color = given->given ? *given : HEMP;
    sc_json *out = &file->materials;
    sc_json_open(out, NULL, '{');
    sc_json_text(out, "name", "rope");
    sc_json_open(out, "pbrMetallicRoughness", '{');
    sc_json_floats(out, "baseColorFactor",
                   (float[]){linear(color.red), linear(color.green), linear(color.blue), 1}, 4);
    put_texture(out, "baseColorTexture", SHADE_MAP);
    sc_json_float(out, "metallicFactor", 0);
    sc_json_float(out, "roughnessFactor", 0.875f);
    sc_json_close(out, '}');
    put_texture(out, "normalTexture", NORMAL_MAP);
    sc_json_close(out, '}');
    return next;
}

typedef struct accessor {
    uint32_t view, component, count;
    size_t offset;
    const char *type;
    const plumb_bounds *bounds; /* positions need them */
} accessor;

static uint32_t add_accessor(gltf *file, accessor added)
{
    sc_json *out = &file->accessors;
    sc_json_open(out, NULL, '{');
    sc_json_count(out, "bufferView", added.view);
    sc_json_count(out, "byteOffset", added.offset);
    sc_json_count(out, "componentType", added.component);
    sc_json_count(out, "count", added.count);
    sc_json_text(out, "type", added.type);
    if (added.bounds) {
        sc_json_vector(out, "min", added.bounds->min);
        sc_json_vector(out, "max", added.bounds->max);
    }
    sc_json_close(out, '}');
    return file->accessor_count++;
}

static void add_attributes(gltf *file, const plumb_tube_mesh *mesh)
{
    static const struct {
        const char *name, *type;
        size_t offset;
    } attributes[] = {{"POSITION", "VEC3", offsetof(plumb_tube_vertex, position)},
                      {"NORMAL", "VEC3", offsetof(plumb_tube_vertex, normal)},
                      {"TANGENT", "VEC4", offsetof(plumb_tube_vertex, tangent)},
                      {"TEXCOORD_0", "VEC2", offsetof(plumb_tube_vertex, u)}};
    plumb_bounds bounds = {mesh->vertices[0].position, mesh->vertices[0].position};
    for (uint32_t i = 1; i < mesh->vertex_count; i++) {
        bounds.min = v3_min(bounds.min, mesh->vertices[i].position);
        bounds.max = v3_max(bounds.max, mesh->vertices[i].position);
    }
    uint32_t view = add_view(file, mesh->vertex_count * sizeof *mesh->vertices, GL_ARRAY_BUFFER);
    sc_json_open(&file->meshes, "attributes", '{');
    for (size_t i = 0; i < sizeof attributes / sizeof attributes[0]; i++) {
        accessor each = {view,
                         GL_FLOAT,
                         mesh->vertex_count,
                         attributes[i].offset,
                         attributes[i].type,
                         i == 0 ? &bounds : NULL};
        sc_json_count(&file->meshes, attributes[i].name, add_accessor(file, each));
    }
    sc_json_close(&file->meshes, '}');
}

static bool add_rope(gltf *file, const plumb_scene_rope *rope, uint32_t place,
                     const plumb_tube_mesh *mesh)
{
    sc_json_count(&file->children, NULL, place);
    sc_json_open(&file->nodes, NULL, '{');
    sc_json_text(&file->nodes, "name", rope->name);
    sc_json_count(&file->nodes, "mesh", place);
    sc_json_close(&file->nodes, '}');

    sc_json *out = &file->meshes;
    sc_json_open(out, NULL, '{');
    sc_json_text(out, "name", rope->name);
    sc_json_open(out, "primitives", '[');
    sc_json_open(out, NULL, '{');
    add_attributes(file, mesh);
    uint32_t view =
        add_view(file, mesh->index_count * sizeof *mesh->indices, GL_ELEMENT_ARRAY_BUFFER);
    sc_json_count(out, "indices",
                  add_accessor(file, (accessor){view, GL_UNSIGNED_INT, mesh->index_count, 0,
                                                "SCALAR", NULL}));
    uint32_t material = material_for(file, &rope->color);
    sc_json_count(out, "material", material);
    sc_json_close(out, '}');
    sc_json_close(out, ']');
    sc_json_close(out, '}');
    return material != PLUMB_SCENE_NONE;
}

static void put_list(sc_json *out, const char *key, const sc_json *items)
{
    sc_json_open(out, key, '[');
    sc_json_splice(out, items);
    sc_json_close(out, ']');
}

static void compose(gltf *file)
{
    sc_json *out = &file->whole;
    sc_append_text(&out->text,
                   "{\"asset\": {\"version\": \"2.0\", \"generator\": \"Plumbline " PLUMB_VERSION
                   "\"}, "
                   "\"images\": [{\"name\": \"fibre normals\", \"bufferView\": 0, \"mimeType\": "
                   "\"image/png\"}, "
                   "{\"name\": \"fibre shade\", \"bufferView\": 1, \"mimeType\": \"image/png\"}], "
                   "\"textures\": [{\"source\": 0}, {\"source\": 1}], \"scene\": 0, ");
    sc_json_open(out, "scenes", '[');
    sc_json_open(out, NULL, '{');
    put_list(out, "nodes", &file->children);
    sc_json_close(out, '}');
    sc_json_close(out, ']');
    put_list(out, "nodes", &file->nodes);
    put_list(out, "meshes", &file->meshes);
    put_list(out, "materials", &file->materials);
    put_list(out, "accessors", &file->accessors);
    put_list(out, "bufferViews", &file->views);
    sc_json_open(out, "buffers", '[');
    sc_json_open(out, NULL, '{');
    sc_json_count(out, "byteLength", file->data_size);
    sc_json_close(out, '}');
    sc_json_close(out, ']');
    sc_json_close(out, '}');
    pad(&out->text, "   ");
}

static void put_word(sc_buffer *out, uint64_t value)
{
    sc_append(out, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
}

static plumb_status write_head(sc_exporter *exporter, gltf *file)
{
    enum { HEADERS_SIZE = 28 };
    bool has_room = add_maps(file);
    for (uint32_t i = 0; has_room && i < exporter->contents->rope_count; i++) {
        PL_TRY(sc_mesh_rope(exporter, i));
        has_room = add_rope(file, &exporter->contents->ropes[i], i, &exporter->mesh);
    }
    compose(file);
    const sc_buffer *json = &file->whole.text;
    uint64_t size = HEADERS_SIZE + json->size + file->data_size;
    if (!has_room || json->failed) {
        return SC_NO_MEMORY(exporter->error);
    }
    if (size > UINT32_MAX) {
        return SC_REFUSE(exporter->error, SC_NOWHERE,
                         "these ropes pass the 4 GiB that a GLB can hold; give their tubes fewer "
                         "sides or subdivisions");
    }
    sc_buffer *out = &exporter->out;
    sc_append_text(out, "glTF");
    put_word(out, 2);
    put_word(out, size);
    put_word(out, json->size);
    sc_append_text(out, "JSON");
    sc_append(out, json->bytes, json->size);
    put_word(out, file->data_size);
    sc_append(out, "BIN", 4);
    sc_append(out, file->maps.bytes, file->maps.size);
    return sc_flush_export(exporter);
}

plumb_status sc_export_glb(sc_exporter *exporter)
{
    gltf file = {0};
    plumb_status status = write_head(exporter, &file);
    sc_buffer *const buffers[] = {
        &file.children.text,  &file.nodes.text, &file.meshes.text, &file.materials.text,
        &file.accessors.text, &file.views.text, &file.whole.text,  &file.maps};
    for (size_t i = 0; i < sizeof buffers / sizeof buffers[0]; i++) {
        sc_buffer_free(buffers[i]);
    }
    sc_arena_free(&file.arena);
    PL_TRY(status);

    const plumb_tube_mesh *mesh = &exporter->mesh;
    for (uint32_t i = 0; i < exporter->contents->rope_count; i++) {
        PL_TRY(sc_mesh_rope(exporter, i));
        for (uint32_t j = 0; j < mesh->vertex_count; j++) {
            mesh->vertices[j].v = 1 - mesh->vertices[j].v;
        }
        sc_append(&exporter->out, mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices);
        sc_append(&exporter->out, mesh->indices, mesh->index_count * sizeof *mesh->indices);
        PL_TRY(sc_flush_export(exporter));
    }
    return PLUMB_OK;
}
