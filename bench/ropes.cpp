#include "ropes.hpp"

#include <algorithm>
#include <cmath>

namespace bench {

double RopeSimulation::error()
{
    double worst = 0;
    for (size_t rope = 0; rope < lines_.size(); rope++) {
        const std::vector<plumb_vec3> &points = points_of(rope);
        double length = 0;
        for (size_t i = 1; i < points.size(); i++) {
            length += v3_distance(points[i - 1], points[i]);
        }
        worst =
            std::isfinite(length) ? std::max(worst, length / lines_[rope].length() - 1) : HUGE_VAL;
    }
    return worst;
}

const std::vector<plumb_vec3> &RopeSimulation::points_of(size_t rope)
{
    points_.resize(lines_[rope].nodes);
    read(rope, points_);
    return points_;
}

plumb_rope_def awake_rope()
{
    plumb_rope_def def;
    plumb_rope_def_init(&def, sizeof def);
    def.sleep = 0;
    return def;
}

OurRopes::OurRopes(const RopeScene &scene, const Setup &setup, plumb_rope_def def)
    : RopeSimulation(scene), stage_(scene.level, setup)
{
    for (const RopeScene::Line &line : scene.ropes) {
        const plumb_vec3 path[] = {line.start, line.end};
        def.path = path;
        def.path_count = 2;
        def.nodes = line.nodes;
        def.velocity = line.velocity;
        stage_.check(plumb_rope_create(stage_.world(), &def, &ids_.emplace_back()));
    }
}

// A rope that is bent round something has its bends among its points.
void OurRopes::read(size_t rope, std::vector<plumb_vec3> &points)
{
    uint32_t total = 0;
    stage_.check(plumb_rope_read_points(stage_.world(), ids_[rope], 1, nullptr, 0, &total));
    points.resize(total);
    stage_.check(
        plumb_rope_read_points(stage_.world(), ids_[rope], 1, points.data(), total, &total));
}

Contender ours(const std::string &name, const RopeScene &scene, const Setup &setup,
               const plumb_rope_def &def)
{
    return {name, scene.node_count(),
            [=] { return std::make_unique<OurRopes>(scene, setup, def); }};
}

} // namespace bench
