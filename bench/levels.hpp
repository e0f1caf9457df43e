// The scenes as plain data, so that every contender is given the same one.
#ifndef PL_BENCH_LEVELS_HPP
#define PL_BENCH_LEVELS_HPP

#include <vector>

#include "base/vec.h"
#include "plumb/engine.h"

namespace bench {

// Static solids: simple ones, a body each, and perhaps a mesh.
struct Level {
    std::vector<plumb_part> shapes;
    std::vector<plumb_vec3> points;
    std::vector<uint32_t> triangles;

    // Calls `add` with the def of each body.
    template <class Add>
    void for_each_body(Add add) const
    {
        for (plumb_part part : shapes) {
            plumb_engine_body_def def = body_def(part, PLUMB_MOTION_STATIC, part.pose);
            part.pose = pose_identity();
            add(def);
        }
        if (!triangles.empty()) {
            plumb_part mesh = mesh_part();
            add(body_def(mesh, PLUMB_MOTION_STATIC, pose_identity()));
        }
    }

    // The def points to the part.
    static plumb_engine_body_def body_def(const plumb_part &part, uint32_t motion, plumb_pose pose);
    plumb_part mesh_part() const;
};

plumb_part simple_part(plumb_shape shape, plumb_pose pose = pose_identity());

// Rolling ground with slopes of up to 5 degrees: a square of cells round the origin.
float ground_height(float x, float z);
void add_ground_mesh(Level &level, int cells_across, float cell_width);

// Ropes that start straight, each fixed at its first point.
struct RopeScene {
    // Plumbline's defaults, for the peers to match.
    static constexpr float radius = 0.02f;
    static constexpr float density = 0.1f;
    static constexpr float friction = 0.5f;
    static constexpr float drag = 0.1f;

    struct Line {
        plumb_vec3 start, end;
        int nodes = 80;
        plumb_vec3 velocity{};

        float length() const { return v3_distance(start, end); }
        float link_length() const { return length() / static_cast<float>(nodes - 1); }
        plumb_vec3 node(int i) const
        {
            return v3_lerp(start, end, static_cast<float>(i) / static_cast<float>(nodes - 1));
        }
    };
    std::vector<Line> ropes;
    Level level;

    double node_count() const;
};

// These have ropes of 4 m and 80 nodes. Each has room to swing.
RopeScene free_scene(int count);
// Each falls over a capsule, and its tail lands on a box, or on a mesh of so many cells across.
RopeScene draped_scene(int count);
RopeScene draped_on_mesh_scene(int count, int cells_across);
// Each is thrown along Z, side on, at an upright pole 1 cm thick: the shape with its own index.
RopeScene thrown_scene(int count, float speed);
constexpr float furthest_pole = 0.8f;

// Capsules that walk in circles on rolling ground, too far apart to meet.
struct WalkScene {
    static constexpr float radius = 0.3f;
    static constexpr float height = 1.8f;
    static constexpr float speed = 3;
    static constexpr int landing_steps = 20; // they start just above the ground

    // The way that a walker wants to go: a level unit vector.
    static plumb_vec3 heading(size_t walker, int step);

    std::vector<plumb_vec3> centers;
    Level level;
};

WalkScene walk_scene(int count);

} // namespace bench

#endif
