// The textbook rope: Verlet, relaxed links, and nodes pushed out of capsules and boxes.
#include "peers.hpp"

namespace bench {
namespace {

struct Solid {
    plumb_vec3 center;
    pl_axes axes;
    plumb_vec3 core; // half the box that is left without the rounding
    float rounding;
    plumb_bounds bounds;
};

Solid solid_of(const plumb_part &part)
{
    bool is_box = part.shape.type == PLUMB_SHAPE_BOX;
    plumb_vec3 core = is_box ? v3_scale(part.shape.size, 0.5f) : v3(0, part.shape.length / 2, 0);
    float rounding = RopeScene::radius + (is_box ? 0 : part.shape.radius);
    return {part.pose.position, axes_of(part.pose.rotation), core, rounding,
            bounds_grow(bounds_apply(part.pose, bounds_of(v3_neg(core), core)), rounding)};
}

struct Node {
    plumb_vec3 position, before;
};

void push_out(Node &node, const Solid &solid)
{
    const pl_axes &axes = solid.axes;
    plumb_vec3 from = v3_sub(node.position, solid.center);
    plumb_vec3 local = v3(v3_dot(from, axes.x), v3_dot(from, axes.y), v3_dot(from, axes.z));
    plumb_vec3 out = v3_sub(local, v3_min(v3_max(local, v3_neg(solid.core)), solid.core));
    float squared = v3_dot(out, out);
    if (squared >= solid.rounding * solid.rounding || squared == 0) {
        return;
    }
    float distance = sqrtf(squared);
    float depth = solid.rounding - distance;
    out = v3_add_scaled(v3_add_scaled(v3_scale(axes.x, out.x), axes.y, out.y), axes.z, out.z);
    plumb_vec3 normal = v3_scale(out, 1 / distance);
    plumb_vec3 slip = v3_sub(node.position, node.before);
    slip = v3_add_scaled(slip, normal, -v3_dot(slip, normal));
    node.position = v3_sub(v3_add_scaled(node.position, normal, depth),
                           v3_limit(slip, RopeScene::friction * depth));
}

// Every other link, so that no link waits for the last one's root. Node 0 is fixed.
void relax(std::vector<Node> &nodes, size_t first, float rest)
{
    for (size_t i = first; i + 1 < nodes.size(); i += 2) {
        plumb_vec3 link = v3_sub(nodes[i + 1].position, nodes[i].position);
        plumb_vec3 excess = v3_scale(link, 1 - rest / pl_max(v3_length(link), 1e-9f));
        float near_share = i == 0 ? 0 : 0.5f;
        nodes[i].position = v3_add_scaled(nodes[i].position, excess, near_share);
        nodes[i + 1].position = v3_add_scaled(nodes[i + 1].position, excess, near_share - 1);
    }
}

// Each rope is kept relative to its start, or short substeps would be lost in the rounding.
class VerletRopes final : public RopeSimulation {
public:
    VerletRopes(const RopeScene &scene, Effort effort)
        : RopeSimulation(scene), effort_(effort), h_(dt / static_cast<float>(effort.substeps))
    {
        for (const plumb_part &part : scene.level.shapes) {
            solids_.push_back(solid_of(part));
        }
        for (const RopeScene::Line &line : scene.ropes) {
            std::vector<Node> &nodes = ropes_.emplace_back();
            for (int i = 0; i < line.nodes; i++) {
                plumb_vec3 at = v3_sub(line.node(i), line.start);
                nodes.push_back({at, v3_add_scaled(at, line.velocity, -h_)});
            }
        }
    }

    void step(Cost &cost) override
    {
        timed(cost.own, [&] {
            for (size_t i = 0; i < ropes_.size(); i++) {
                gather(ropes_[i], lines()[i].start);
                for (int substep = 0; substep < effort_.substeps; substep++) {
                    take_substep(ropes_[i], lines()[i].link_length());
                }
            }
        });
    }

private:
    void gather(const std::vector<Node> &nodes, plumb_vec3 origin)
    {
        plumb_bounds reach = bounds_empty();
        for (const Node &node : nodes) {
            reach = bounds_include(reach, node.position);
            reach = bounds_include(reach, v3_lerp(node.before, node.position, 1 + 2 * dt / h_));
        }
        near_.clear();
        for (const Solid &solid : solids_) {
            if (bounds_overlap(solid.bounds, bounds_shift(reach, origin))) {
                near_.push_back(solid);
                near_.back().center = v3_sub(solid.center, origin);
            }
        }
    }

    void take_substep(std::vector<Node> &nodes, float rest)
    {
        const plumb_vec3 fall = v3(0, -gravity * h_ * h_, 0);
        const float kept = 1 - RopeScene::drag * h_;
        for (size_t i = 1; i < nodes.size(); i++) {
            Node &node = nodes[i];
            plumb_vec3 move = v3_add_scaled(fall, v3_sub(node.position, node.before), kept);
            node = {v3_add(node.position, move), node.position};
        }
        for (int iteration = 0; iteration < effort_.iterations; iteration++) {
            relax(nodes, 0, rest);
            relax(nodes, 1, rest);
        }
        for (const Solid &solid : near_) {
            for (size_t i = 1; i < nodes.size(); i++) {
                push_out(nodes[i], solid);
            }
        }
    }

    void read(size_t rope, std::vector<plumb_vec3> &points) override
    {
        for (size_t i = 0; i < points.size(); i++) {
            points[i] = v3_add(lines()[rope].start, ropes_[rope][i].position);
        }
    }

    Effort effort_;
    float h_;
    std::vector<std::vector<Node>> ropes_;
    std::vector<Solid> solids_, near_;
};

} // namespace

std::unique_ptr<RopeSimulation> verlet_ropes(const RopeScene &scene, Effort effort)
{
    return std::make_unique<VerletRopes>(scene, effort);
}

} // namespace bench
