/* The commands that write states, meshes, bakes and frames. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "program.h"

#define SWING "ropes: [{name: swing, path: [[0, 0, 0], [1, 0, 0]], nodes: 8"

static void resumes_where_it_saved(void **state)
{
    (void)state;
    write_text("a.yaml", SWING "}]\ntimeline: [{at: 0.2, rope: swing, cut: 0.5}]");
    write_text("b.yaml", SWING "}]");
    expect("run a.yaml --seconds 0.6 --every 12 --trace whole.jsonl", 0, "36 steps");
    expect("run a.yaml --seconds 0.3 --save s.bin --trace first.jsonl", 0, "18 steps");
    expect("run a.yaml --seconds 0.1 --resume s.bin --save s.bin", 0, "24 steps");
    expect("run a.yaml --seconds 0.2 --resume s.bin --every 12 --trace rest.jsonl", 0, "36 steps");
    char *rest = read_text("rest.jsonl");
    assert_memory_equal(rest, "{\"step\": 24, ", 13);
    expect_in_file("whole.jsonl", rest);
    free(rest);

    expect("run b.yaml --seconds 1 --resume s.bin", 2, "s.bin: this state is of another scene");
    expect("run a.yaml --seconds 1 --resume s.bin --trace s.bin", 2, "the state to resume");
    expect("export a.yaml --resume s.bin -o a.obj", 0, "2 ropes");
    assert_int_equal(truncate("s.bin", 100), 0);
    expect("run a.yaml --seconds 1 --resume s.bin", 2, "s.bin: the state is cut off");
}

typedef struct obj {
    plumb_vec3 vertices[512];
    uint32_t vertex_count, objects;
    double volume; /* signed, so it is right only if every face is wound outward */
} obj;

static void read_face(obj *mesh, char *text)
{
    plumb_vec3 corners[3];
    for (int i = 0; i < 9; i++) {
        unsigned long number = strtoul(text + 1, &text, 10);
        assert_between(number, 1, mesh->vertex_count);
        corners[i / 3] = mesh->vertices[number - 1];
    }
    mesh->volume += v3_dot(corners[0], v3_cross(corners[1], corners[2])) / 6;
}

static obj read_obj(const char *path)
{
    obj mesh = {0};
    char *text = read_text(path);
    for (char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) {
        assert_non_null(strchr("#ovf", line[0]));
        mesh.objects += line[0] == 'o';
        if (line[0] == 'f') {
            read_face(&mesh, line + 1);
        } else if (line[0] == 'v' && line[1] == ' ') {
            assert_true(mesh.vertex_count < COUNT_OF(mesh.vertices));
            plumb_vec3 *vertex = &mesh.vertices[mesh.vertex_count++];
            vertex->x = strtof(line + 1, &line);
            vertex->y = strtof(line, &line);
            vertex->z = strtof(line, &line);
        }
    }
    free(text);
    return mesh;
}

static void exports_closed_tubes_wound_outward(void **state)
{
    (void)state;
    write_text("bars.yaml",
               "ropes:\n"
               "- &bar {path: [[0, 1, 0], [2, 1, 0]], nodes: 3, radius: 0.01,\n"
               "        tube: {sides: 4, subdivisions: 2, indent: 0, twist: 0}}\n"
               "- {<<: *bar, name: \"a\\nv 1 2 \\\\\", path: [[0, 0, 1], [0, 1, 1]]}\n");
    expect("export bars.yaml -o bars.OBJ", 0, "2 ropes");
    obj mesh = read_obj("bars.OBJ");
    assert_int_equal(mesh.objects, 2);
    assert_near(mesh.volume, 3 * 2e-4, 1e-5); /* 3 m of a square that is 2 cm across */
    expect_in_file("bars.OBJ", "\no a_v_1_2__\n");

    /* The scene reader takes the GLB back as a body. */
    expect("export bars.yaml -o bars.glb", 0, "2 ropes");
    plumb_scene *scene = load("bodies: [{shape: {type: mesh, file: bars.glb}}]");
    const plumb_part *part = plumb_scene_read(scene)->bodies[0].parts;
    double volume = 0;
    for (const uint32_t *at = part->triangles; at < part->triangles + 3 * part->triangle_count;
         at += 3) {
        volume +=
            v3_dot(part->points[at[0]], v3_cross(part->points[at[1]], part->points[at[2]])) / 6;
    }
    assert_near(volume, mesh.volume, 1e-6);
    plumb_scene_destroy(scene);
}

static void bakes_in_place_and_warns_once_stale(void **state)
{
    (void)state;
    write_text("s.yaml", "# Mine.\r\n" SWING "}]\r\n");
    expect("bake s.yaml --rope swign -o s.yaml", 2, "did you mean 'swing'?");
    expect("bake s.yaml -o s.yaml", 0, "1 of 1 rope baked");
    expect_in_file("s.yaml", "# Mine.\r\n" SWING);
    expect("bake s.yaml -o - --rope swing", 0, "baked:");

    char *text = read_text("s.yaml");
    strstr(text, "[1, 0, 0]")[1] = '2';
    write_text("s.yaml", text);
    free(text);
    expect("check s.yaml", 0, "ok");
    expect_in_file("err.txt", "warning: the bake of 'swing' is not used, since its path");
}

static void says_which_rope_never_settles(void **state)
{
    (void)state;
    write_text("falls.yaml", SWING ", start: free}]");
    write_text("kept.yaml", "precious");
    expect("bake falls.yaml --seconds 2 -o kept.yaml", 1, "'swing' never settles");
    expect_in_file("kept.yaml", "precious");

    write_text("one.yaml", SWING ", start: free}, {path: [[0, 0, 0], [0, -1, 0]], nodes: 8}]");
    expect("bake one.yaml --seconds 3 -o kept.yaml", 1, "'swing' never settles");
    expect_in_file("out.txt", "1 of 2 ropes baked");
    expect_in_file("kept.yaml", "baked:");
}

static void keeps_meshes_in_reach_from_another_folder(void **state)
{
    (void)state;
    assert_int_equal(mkdir("art", 0700) | mkdir("arts", 0700) | mkdir("arts/out", 0700), 0);
    write_text("art/tile.obj", "v 5 0 0\nv 6 0 0\nv 5 1 0\nf 1 2 3\n");
    write_text("art/s.yaml",
               "bodies:\n"
               "- &tile {shape: {type: compound, parts: [{type: mesh, file: tile.obj}]}}\n"
               "- *tile\n"
               "- {<<: *tile, position: [0, 0, 1]}\n" SWING "}]");
    expect("bake art/s.yaml -o arts/out/s.yaml", 0, "baked");
    expect_in_file("arts/out/s.yaml", "../../art/tile.obj");
    expect("check arts/out/s.yaml", 0, "3 bodies");
}

static void renders_frames_at_their_times(void **state)
{
    (void)state;
    write_text("s.yaml",
               "view: {eye: [0.5, -0.3, 2], target: [0.5, -0.3, 0]}\n" SWING ", radius: 0.1}]");
    expect("render s.yaml --size 48x32 --seconds 0.1 --frames 3 --fps 10 -o f.png", 0,
           "f-0003.png");
    expect("render s.yaml --size 48x32 --seconds 0.3 -o still.png", 0, "still.png");
    enum { COMPARED = 1024 };
    char *pictures[] = {read_text("still.png"), read_text("f-0003.png"), read_text("f-0002.png")};
    assert_memory_equal(pictures[0], pictures[1], COMPARED);
    assert_memory_not_equal(pictures[0], pictures[2], COMPARED);
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        free(pictures[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resumes_where_it_saved),
        cmocka_unit_test(exports_closed_tubes_wound_outward),
        cmocka_unit_test(bakes_in_place_and_warns_once_stale),
        cmocka_unit_test(says_which_rope_never_settles),
        cmocka_unit_test(keeps_meshes_in_reach_from_another_folder),
        cmocka_unit_test(renders_frames_at_their_times),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
