#include "conformance/rig.h"

#include <string.h>

int run_conformance(const host_subject *subject)
{
    host_subject copy = *subject;
    print_message("Host: %s\n", subject->name);
    int failures = run_body_tests(&copy);
    failures += run_query_tests(&copy);
    failures += run_gather_tests(&copy);
    return failures + run_hook_tests(&copy);
}

rig rig_open(const host_subject *subject, uint32_t threads)
{
    void *world = subject->create(subject->name, threads);
    return (rig){subject, world, subject->host(world)};
}

int rig_up(void **state)
{
    rig *r = test_malloc(sizeof *r);
    *r = rig_open(*state, 1);
    *state = r;
    return 0;
}

int rig_down(void **state)
{
    rig *r = *state;
    r->subject->destroy(r->world);
    test_free(r);
    return 0;
}

plumb_pose placed(plumb_vec3 position) { return pose_of(position, quat_identity()); }

plumb_part ball_part(float radius) { return rod_part(PLUMB_SHAPE_SPHERE, radius, 0); }

plumb_part box_part(float x, float y, float z)
{
    return (plumb_part){.pose = pose_identity(), .shape = {PLUMB_SHAPE_BOX, .size = {x, y, z}}};
}

plumb_part rod_part(uint32_t type, float radius, float length)
{
    return (plumb_part){.pose = pose_identity(), .shape = {type, radius, length, {0, 0, 0}}};
}

plumb_part cube_hull_part(void)
{
    static const plumb_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}, {.5f, .5f, .5f},
                                        {0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}};
    return (plumb_part){PLUMB_PART_HULL, pose_identity(), .point_count = COUNT_OF(points),
                        .points = points};
}

plumb_part grid_part(grid *mesh, plumb_vec3 center)
{
    static const plumb_vec3 cell[] = {{0, 0, 0}, {0, 0, 1}, {1, 0, 1},
                                      {0, 0, 0}, {1, 0, 1}, {1, 0, 0}};
    uint32_t count = 0;
    for (int x = -GRID_CELLS / 2; x < GRID_CELLS / 2; x++) {
        for (int z = -GRID_CELLS / 2; z < GRID_CELLS / 2; z++) {
            for (uint32_t i = 0; i < COUNT_OF(cell); i++, count++) {
                mesh->points[count] = v3_add(center, v3_add(cell[i], v3((float)x, 0, (float)z)));
                mesh->triangles[count] = count;
            }
        }
    }
    return (plumb_part){PLUMB_PART_MESH,        pose_identity(),
                        .point_count = count,   .triangle_count = count / 3,
                        .points = mesh->points, .triangles = mesh->triangles};
}

plumb_engine_body_def body_def(const plumb_part *part, uint32_t motion, plumb_vec3 position)
{
    return (plumb_engine_body_def){.size = sizeof(plumb_engine_body_def),
                                   .part_count = 1,
                                   .parts = part,
                                   .motion = motion,
                                   .mass = 1,
                                   .pose = placed(position),
                                   .friction = 0.5f,
                                   .collision_mask = PLUMB_ALL_LAYERS};
}

plumb_body_id add_def(rig *r, const plumb_engine_body_def *def)
{
    plumb_body_id body = r->subject->add_body(r->world, def);
    assert_int_not_equal(body.bits, 0);
    return body;
}

plumb_body_id add(rig *r, plumb_part part, uint32_t motion, plumb_vec3 position)
{
    plumb_engine_body_def def = body_def(&part, motion, position);
    return add_def(r, &def);
}

plumb_body_id add_floor(rig *r)
{
    return add(r, box_part(100, 1, 100), PLUMB_MOTION_STATIC, v3(0, -0.5f, 0));
}

void remove_body(rig *r, plumb_body_id body) { r->subject->remove_body(r->world, body); }

void run(rig *r, int steps)
{
    for (int i = 0; i < steps; i++) {
        r->subject->step(r->world, DT);
    }
}

void run_pulled(rig *r, plumb_body_id body, plumb_vec3 acceleration, int steps)
{
    for (int i = 0; i < steps; i++) {
        HOST(r->host, accelerate, &body, &acceleration, 1);
        run(r, 1);
    }
}

void let_sleep(rig *r)
{
    for (int i = 0; HOST(r->host, list_awake, NULL, 0) > 0; i++) {
        assert_at_most(i, 130);
        run(r, 1);
    }
}

plumb_body_state state_of(const plumb_host *host, plumb_body_id body)
{
    plumb_body_state state;
    memset(&state, 0xFF, sizeof state);
    HOST(host, read_states, &body, 1, &state);
    return state;
}

plumb_body_traits traits_of(const plumb_host *host, plumb_body_id body)
{
    plumb_body_traits traits;
    memset(&traits, 0xFF, sizeof traits);
    HOST(host, read_traits, &body, 1, &traits);
    return traits;
}

plumb_hit ray_hit(const plumb_host *host, plumb_vec3 origin, plumb_vec3 motion, uint32_t mask)
{
    plumb_query_filter filter = {.mask = mask};
    plumb_hit hit;
    return HOST(host, cast_ray, &origin, &motion, &filter, &hit) ? hit : (plumb_hit){0};
}

static void take_body(void *context, uint32_t request, plumb_body_id body)
{
    haul *found = context;
    assert_at_least(request, found->current.request);
    found->current = (piece){.request = request, .body = body};
    found->body_count++;
}

static piece *take_piece(haul *found, uint32_t kind, uint32_t part, const plumb_vec3 *corners,
                         uint32_t triangle_count)
{
    assert_int_not_equal(found->body_count, 0);
    assert_at_most(found->piece_count + 1, MOST_PIECES);
    assert_at_most(found->corner_count + 3 * triangle_count, MOST_CORNERS);
    piece *taken = &found->pieces[found->piece_count++];
    *taken = found->current;
    taken->kind = kind;
    taken->part = part;
    taken->first_corner = found->corner_count;
    taken->corner_count = 3 * triangle_count;
    for (uint32_t i = 0; i < taken->corner_count; i++) {
        found->corners[found->corner_count++] = corners[i];
    }
    return taken;
}

static void take_shape(void *found, uint32_t part, const plumb_shape *shape, const plumb_pose *pose)
{
    piece *taken = take_piece(found, PLUMB_PART_SHAPE, part, NULL, 0);
    taken->shape = *shape;
    taken->pose = *pose;
}

static void take_hull(void *found, uint32_t part, const plumb_vec3 *corners, uint32_t count)
{
    take_piece(found, PLUMB_PART_HULL, part, corners, count);
}

static void take_triangles(void *found, uint32_t part, const plumb_vec3 *corners, uint32_t count)
{
    take_piece(found, PLUMB_PART_MESH, part, corners, count);
}

void gather_into(haul *found, const plumb_host *host, const plumb_gather_request *requests,
                 uint32_t count)
{
    memset(found, 0, sizeof *found);
    plumb_gather_sink sink = {found, take_body, take_shape, take_hull, take_triangles};
    HOST(host, gather, requests, count, &sink);
}

plumb_gather_request request_around(plumb_vec3 center, float reach)
{
    return (plumb_gather_request){
        bounds_grow(bounds_of(center, center), reach), PLUMB_ALL_LAYERS, {0}};
}

float enclosed_volume(const haul *found, const piece *hull)
{
    const plumb_vec3 *corners = &found->corners[hull->first_corner];
    float volume = 0;
    for (uint32_t i = 0; i < hull->corner_count; i += 3) {
        volume += v3_dot(corners[i], v3_cross(corners[i + 1], corners[i + 2])) / 6;
    }
    return volume;
}
