/* Shapes, and meshes from files, come out where and as large as geometry says. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "support.h"

#define MESH(keys) "bodies: [{shape: {type: mesh, " keys "}}]"

/* A unit cube of quads, anticlockwise from outside. */
#define CUBE_OBJ                                                                                   \
    "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\n"                     \
    "f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 3 4 8 7\nf 2 3 7 6\nf 1 5 8 4\n"

typedef struct measures {
    uint32_t points, triangles;
    float area;
    float volume; /* as seen from the origin; negative if it faces inward */
    plumb_bounds bounds;
} measures;

static measures measure_part(const plumb_part *part)
{
    measures found = {part->point_count, part->triangle_count, 0, 0, bounds_empty()};
    for (uint32_t i = 0; i < part->triangle_count; i++) {
        plumb_vec3 a = part->points[part->triangles[3 * i]];
        plumb_vec3 b = part->points[part->triangles[3 * i + 1]];
        plumb_vec3 c = part->points[part->triangles[3 * i + 2]];
        plumb_vec3 normal = v3_cross(v3_sub(b, a), v3_sub(c, a));
        found.area += v3_length(normal) / 2;
        found.volume += v3_dot(a, normal) / 6;
    }
    for (uint32_t i = 0; i < part->point_count; i++) {
        found.bounds = bounds_include(found.bounds, part->points[i]);
    }
    return found;
}

static measures measure(const char *text)
{
    plumb_scene *scene = load(text);
    measures found = measure_part(&plumb_scene_read(scene)->bodies[0].parts[0]);
    plumb_scene_destroy(scene);
    return found;
}

static void splits_polygons_and_keeps_the_open_side_when_mirrored(void **state)
{
    (void)state;
    write_text("cube.obj", CUBE_OBJ);
    measures cube = measure(MESH("file: cube.obj, scale: 2"));
    assert_int_equal(cube.points, 8);
    assert_int_equal(cube.triangles, 12);
    assert_near(cube.volume, 8, 1e-5);

    cube = measure(MESH("file: cube.obj, scale: [-1, 2, 3]"));
    assert_near(cube.volume, 6, 1e-5);
    assert_vec3_near(cube.bounds.min, v3(-1, 0, 0), 0);
}

static void reads_a_dirty_obj(void **state)
{
    (void)state;
    /* An L of area 3 as one concave face, 5 km out, among things that have no area. */
    write_text("DIRTY.OBJ",
               "\xEF\xBB\xBFv 5002 0 1\r\n"
               "mtllib absent.mtl\r\n"
               "  v 5001 0 1 # indented\r\n"
               "\tv 5001 0 2\r\nv 5000 0 2\r\nv 5000 0 0\r\nv 5002 0 0\r\nv 5001 0 0\r\n"
               "vt 0 0\r\nvn 0 1 0\r\ng floor\r\nusemtl stone\r\n"
               "l 1 2\r\np 3\r\nf 1 1 2\r\nf 5 7 6\r\n"
               "f -2/1/1 5/1/1 4/1/1 \\\r\n 3/1/1 2/1/1 1/1/1");
    measures floor = measure(MESH("file: DIRTY.OBJ"));
    assert_int_equal(floor.triangles, 4);
    assert_near(floor.area, 3, 1e-5);
    assert_vec3_near(floor.bounds.min, v3(5000, 0, 0), 0);
    assert_vec3_near(floor.bounds.max, v3(5002, 0, 2), 0);
}

static void loses_no_vertex_to_its_spelling(void **state)
{
    (void)state;
    write_text("spelt.obj",
               "v -.5 0 0 1 1 1 1\nv +0,5 0. 0 1\nv .5 0 -2.E+0\nv 9 9 9\nf 1//7 2//7 3//7");
    measures found = measure(MESH("file: spelt.obj"));
    assert_vec3_near(found.bounds.min, v3(-0.5f, 0, -2), 0);
    assert_vec3_near(found.bounds.max, v3(0.5f, 0, 0), 0);

    const char scene[] = MESH("file: short.obj");
    write_text("short.obj", "v 0 0 0\nv 1 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_contains(refusal_of(scene, strlen(scene)).message, "line 2 of the mesh 'short.obj'");
}

/* One triangle that faces +Y, used twice: under a parent that lifts it, and there mirrored too. */
static const float triangle[9] = {0, 0, 0, 0, 0, 1, 1, 0, 0};
static const char gltf[] =
    "{\"asset\": {\"version\": \"2.0\"}, \"scene\": 0, \"scenes\": [{\"nodes\": [0]}],"
    "\"nodes\": [{\"translation\": [0, 3, 0], \"children\": [1, 2]},"
    "  {\"mesh\": 0, \"rotation\": [0, 0.70710678, 0, 0.70710678], \"translation\": [5, 0, 0]},"
    "  {\"mesh\": 0, \"scale\": [-2, 1, 1]}],"
    "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
    "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": "
    "\"VEC3\"}],"
    "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
    "\"buffers\": [{%s\"byteLength\": 36}]}    ";

static void write_glb(const char *path, size_t lost_bytes)
{
    char file[2048];
    uint32_t text = (uint32_t)snprintf(file + 20, sizeof file - 20, gltf, "") / 4 * 4;
    uint32_t size = 28 + text + sizeof triangle;
    memcpy(file, (uint32_t[]){0x46546C67, 2, size, text, 0x4E4F534A}, 20);
    memcpy(file + 20 + text, (uint32_t[]){sizeof triangle, 0x004E4942}, 8);
    memcpy(file + 28 + text, triangle, sizeof triangle);
    write_bytes(path, file, size - lost_bytes);
}

static void applies_gltf_node_transforms(void **state)
{
    (void)state;
    char text[2048];
    (void)snprintf(text, sizeof text, gltf, "\"uri\": \"tiles.bin\", ");
    write_text("tiles.gltf", text);
    write_bytes("tiles.bin", triangle, sizeof triangle);
    write_glb("tiles.glb", 0);
    const measures both[] = {measure(MESH("file: tiles.gltf")), measure(MESH("file: tiles.glb"))};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        assert_int_equal(both[i].triangles, 2);
        assert_near(both[i].area, 1.5, 1e-5);
        assert_near(both[i].volume, 1.5 * 3 / 3, 1e-5); /* both face up, 3 m above the origin */
        assert_vec3_near(both[i].bounds.min, v3(-2, 3, -1), 1e-5);
        assert_vec3_near(both[i].bounds.max, v3(6, 3, 1), 1e-5);
    }
}

static void refuses_a_damaged_mesh_by_name(void **state)
{
    (void)state;
    write_glb("short.glb", 10);
    write_text("blank.obj", "");
    write_text("wild.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n");
    write_text("nan.obj", "v 0 0 0\nv 1 0 0\nv 0 nan 0\nf 1 2 3\n");
    write_text("prose.gltf", "not a model at all");
    assert_int_equal(mkdir("folder.obj", 0700), 0);
    static const char *const files[] = {"short.glb", "blank.obj",  "wild.obj",
                                        "nan.obj",   "prose.gltf", "folder.obj"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char text[128];
        (void)snprintf(text, sizeof text, MESH("file:\n %s"), files[i]);
        plumb_scene_error error = refusal_of(text, strlen(text));
        assert_int_equal(error.line, 2);
        assert_contains(error.message, files[i]);
    }
}

static void finds_a_mesh_beside_its_scene_and_reads_it_once(void **state)
{
    (void)state;
    assert_int_equal(mkdir("level", 0700) | mkdir("level/art", 0700), 0);
    write_text("level/art/block.obj", CUBE_OBJ);
    write_text("level/scene.yaml",
               "bodies:\n"
               "- shape: {type: mesh, file: art\\block.obj}\n"
               "- shape: {type: mesh, file: Art/Block.OBJ}\n"
               "- {mass: 1, shape: {type: hull, file: art/block.obj, scale: 2}}");
    plumb_scene *scene = NULL;
    assert_ok(plumb_scene_load("level/scene.yaml", NULL, &scene, NULL));
    const plumb_scene_body *bodies = plumb_scene_read(scene)->bodies;
    assert_ptr_equal(bodies[0].parts[0].points, bodies[1].parts[0].points);
    assert_int_equal(bodies[2].parts[0].kind, PLUMB_PART_HULL);
    assert_vec3_near(body_state(scene, 2).center, v3(1, 1, 1), 1e-3);
    plumb_scene_destroy(scene);

    write_text("level/art/BLOCK.obj", CUBE_OBJ); /* now the letter case could mean either */
    assert_int_equal(plumb_scene_load("level/scene.yaml", NULL, &scene, NULL), PLUMB_ERROR_VALUE);
}

static void makes_a_hollow_sphere_closed_and_round(void **state)
{
    (void)state;
    plumb_scene *scene = load("bodies: [{shape: {type: sphere, radius: 8, hollow: true}}]");
    const plumb_scene_body *shell = &plumb_scene_read(scene)->bodies[0];
    measures found = measure_part(&shell->parts[0]);
    assert_true(shell->hollow);
    assert_int_equal(found.points, found.triangles / 2 + 2); /* Euler's formula: no open seam */
    assert_near(found.volume, -4.0 / 3 * PL_PI * 512, 3);

    const plumb_host *host = plumb_scene_host(scene);
    const plumb_query_filter everything = {.mask = PLUMB_ALL_LAYERS};
    uint64_t seed = 5;
    for (int i = 0; i < 300; i++) {
        plumb_vec3 motion = v3_scale(random_direction(&seed), 9);
        plumb_hit hit;
        assert_true(host->cast_ray(host->context, &(plumb_vec3){0}, &motion, &everything, &hit));
        assert_between(hit.distance, 8 - 0.0035, 8.0001);
    }
    plumb_scene_destroy(scene);
}

static void places_the_parts_of_nested_compounds(void **state)
{
    (void)state;
    plumb_scene *scene =
        load("bodies:\n"
             "- shape:\n"
             "    type: compound\n"
             "    parts:\n"
             "    - {type: box, size: [1, 2, 3], position: [0, 0, 7]}\n"
             "    - parts: [{type: capsule, radius: 1, length: 0, position: [2, 0, 0]}]\n"
             "      type: compound\n"
             "      position: [10, 0, 0]\n"
             "      rotation: {axis: [0, 0, 1], degrees: 90}\n");
    const plumb_scene_body *body = &plumb_scene_read(scene)->bodies[0];
    assert_int_equal(body->part_count, 2);
    assert_vec3_near(body->parts[0].pose.position, v3(0, 0, 7), 0);
    assert_vec3_near(body->parts[0].shape.size, v3(1, 2, 3), 0);
    assert_vec3_near(body->parts[1].pose.position, v3(10, 2, 0), 1e-5);
    assert_vec3_near(quat_rotate(body->parts[1].pose.rotation, v3(0, 1, 0)), v3(-1, 0, 0), 1e-6);
    plumb_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(splits_polygons_and_keeps_the_open_side_when_mirrored),
        cmocka_unit_test(reads_a_dirty_obj),
        cmocka_unit_test(loses_no_vertex_to_its_spelling),
        cmocka_unit_test(applies_gltf_node_transforms),
        cmocka_unit_test(refuses_a_damaged_mesh_by_name),
        cmocka_unit_test(finds_a_mesh_beside_its_scene_and_reads_it_once),
        cmocka_unit_test(makes_a_hollow_sphere_closed_and_round),
        cmocka_unit_test(places_the_parts_of_nested_compounds),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
