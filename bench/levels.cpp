#include "levels.hpp"

#include "harness.hpp"

namespace bench {
namespace {

constexpr float rope_length = 4;

// The place of one of `count` things in a square grid round the origin.
plumb_vec3 grid_place(int index, int count, float spacing)
{
    int side = static_cast<int>(ceilf(sqrtf(static_cast<float>(count))));
    int row = index / side;
    float middle = static_cast<float>(side - 1) / 2;
    return v3((static_cast<float>(index % side) - middle) * spacing, 0,
              (static_cast<float>(row) - middle) * spacing);
}

// Steps of the golden angle, so that no two ropes lie alike.
plumb_quat turn_of(int index)
{
    return quat_about(v3(0, 1, 0), 2.39996f * static_cast<float>(index));
}

RopeScene over_capsules(int count)
{
    RopeScene scene;
    const plumb_pose across = pose_of(v3(-1, 1.1f, 0), quat_about(v3(1, 0, 0), PL_PI / 2));
    for (int i = 0; i < count; i++) {
        plumb_pose frame = pose_of(grid_place(i, count, 5), turn_of(i));
        scene.ropes.push_back({pose_apply(frame, v3(-rope_length / 2, 1.5f, 0)),
                               pose_apply(frame, v3(rope_length / 2, 1.5f, 0))});
        scene.level.shapes.push_back(
            simple_part({PLUMB_SHAPE_CAPSULE, 0.2f, 1, {}}, pose_mul(frame, across)));
    }
    return scene;
}

} // namespace

plumb_engine_body_def Level::body_def(const plumb_part &part, uint32_t motion, plumb_pose pose)
{
    plumb_engine_body_def def;
    plumb_engine_body_def_init(&def, sizeof def);
    def.part_count = 1;
    def.parts = &part;
    def.motion = motion;
    def.pose = pose;
    return def;
}

plumb_part Level::mesh_part() const
{
    return {PLUMB_PART_MESH,
            pose_identity(),
            {},
            static_cast<uint32_t>(points.size()),
            static_cast<uint32_t>(triangles.size() / 3),
            points.data(),
            triangles.data()};
}

plumb_part simple_part(plumb_shape shape, plumb_pose pose)
{
    return {PLUMB_PART_SHAPE, pose, shape, 0, 0, nullptr, nullptr};
}

float ground_height(float x, float z) { return 0.2f * pl_sin(0.4f * x) * pl_cos(0.3f * z); }

void add_ground_mesh(Level &level, int cells_across, float cell_width)
{
    const int half = cells_across / 2;
    const uint32_t row = 2 * half + 1;
    for (int i = -half; i <= half; i++) {
        for (int j = -half; j <= half; j++) {
            auto here = static_cast<uint32_t>(level.points.size());
            float x = static_cast<float>(i) * cell_width;
            float z = static_cast<float>(j) * cell_width;
            level.points.push_back(v3(x, ground_height(x, z), z));
            if (i < half && j < half) {
                level.triangles.insert(level.triangles.end(), {here, here + 1, here + row + 1, here,
                                                               here + row + 1, here + row});
            }
        }
    }
}

double RopeScene::node_count() const
{
    double count = 0;
    for (const Line &line : ropes) {
        count += line.nodes;
    }
    return count;
}

RopeScene free_scene(int count)
{
    RopeScene scene;
    for (int i = 0; i < count; i++) {
        plumb_pose frame = pose_of(grid_place(i, count, 9), turn_of(i));
        scene.ropes.push_back({frame.position, pose_apply(frame, v3(rope_length, 0, 0))});
    }
    return scene;
}

RopeScene draped_scene(int count)
{
    RopeScene scene = over_capsules(count);
    scene.level.shapes.push_back(simple_part({PLUMB_SHAPE_BOX, 0, 0, {100, 1, 100}},
                                             pose_of(v3(0, -0.5f, 0), quat_identity())));
    return scene;
}

RopeScene draped_on_mesh_scene(int count, int cells_across)
{
    RopeScene scene = over_capsules(count);
    add_ground_mesh(scene.level, cells_across, 1.2f);
    return scene;
}

// The poles stand at distances that share no measure with a link, or with a step's travel.
RopeScene thrown_scene(int count, float speed)
{
    RopeScene scene;
    for (int i = 0; i < count; i++) {
        plumb_vec3 start = grid_place(i, count, 9);
        scene.ropes.push_back({start, v3_add(start, v3(rope_length, 0, 0))});
        scene.ropes.back().velocity = v3(0, 0, speed);
        plumb_vec3 place = v3(2 + 0.5f * fmodf(0.618034f * static_cast<float>(i), 1), 0,
                              furthest_pole - 0.5f * fmodf(0.414214f * static_cast<float>(i), 1));
        scene.level.shapes.push_back(simple_part({PLUMB_SHAPE_CAPSULE, 0.005f, 8, {}},
                                                 pose_of(v3_add(start, place), quat_identity())));
    }
    return scene;
}

plumb_vec3 WalkScene::heading(size_t walker, int step)
{
    constexpr float turn_rate = 1.5f; // radians a second: a circle 4 m across
    float angle = static_cast<float>(walker) + turn_rate * dt * static_cast<float>(step);
    return v3(pl_cos(angle), 0, pl_sin(angle));
}

WalkScene walk_scene(int count)
{
    WalkScene scene;
    add_ground_mesh(scene.level, 340, 1);
    for (int i = 0; i < count; i++) {
        plumb_vec3 place = grid_place(i, count, 10);
        place.y = ground_height(place.x, place.z) + WalkScene::height / 2 + 0.02f;
        scene.centers.push_back(place);
    }
    return scene;
}

} // namespace bench
