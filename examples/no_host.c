/* Ropes with no physics engine at all: four hang round a planet, and are meshed for drawing. */
#include "check.h"
#include "plumb/plumb.h"

enum { ROPES = 4 };

/* It starts level, 14 m from the centre, and so swings down to end 10 m from it. */
static plumb_rope_id hang_rope(plumb_world *world, float x, float y)
{
    const plumb_vec3 path[] = {{14 * x, 14 * y, 0}, {14 * x, 14 * y, 4}};
    plumb_rope_def def;
    plumb_rope_id rope;
    check(plumb_rope_def_init(&def, sizeof def));
    def.path = path;
    def.path_count = 2;
    def.drag = 2;
    check(plumb_rope_create(world, &def, &rope));
    return rope;
}

/* Once to count, and once to fill. A game keeps its buffers, or maps them from the GPU. */
static uint32_t count_triangles(plumb_world *world, const plumb_tube *tubes)
{
    plumb_tube_mesh mesh = {.size = sizeof mesh};
    check(plumb_tubes_build(world, tubes, ROPES, &mesh));
    mesh.vertex_capacity = mesh.vertex_count;
    mesh.index_capacity = mesh.index_count;
    mesh.vertices = calloc(mesh.vertex_count, sizeof *mesh.vertices);
    mesh.indices = calloc(mesh.index_count, sizeof *mesh.indices);
    check(plumb_tubes_build(world, tubes, ROPES, &mesh));
    free(mesh.vertices);
    free(mesh.indices);
    return mesh.index_count / 3;
}

int main(void)
{
    plumb_world_def world_def;
    plumb_world *world = NULL;
    check(plumb_world_def_init(&world_def, sizeof world_def));
    check(plumb_world_create(&world_def, &world, NULL));

    plumb_field_def planet;
    plumb_field_id field;
    check(plumb_field_def_init(&planet, sizeof planet));
    planet.type = PLUMB_FIELD_SPHERE;
    check(plumb_field_create(world, &planet, &field));

    const float sides[ROPES][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    plumb_tube tubes[ROPES];
    for (int i = 0; i < ROPES; i++) {
        plumb_rope_id rope = hang_rope(world, sides[i][0], sides[i][1]);
        tubes[i] = (plumb_tube){.size = sizeof(plumb_tube), .rope = rope, .blend = 1};
    }

    for (int step = 0; step < 10 * 60; step++) {
        check(plumb_world_pre_step(world, 1.0f / 60));
        check(plumb_world_post_step(world));
    }

    for (int i = 0; i < ROPES; i++) {
        plumb_rope_point tip = {.size = sizeof tip};
        check(plumb_rope_sample(world, tubes[i].rope, 4, &tip));
        printf("a tip is %.1f m from the centre\n",
               tip.position.x * sides[i][0] + tip.position.y * sides[i][1]);
    }
    printf("%u triangles\n", (unsigned)count_triangles(world, tubes));
    plumb_world_destroy(world);
    return EXIT_SUCCESS;
}
