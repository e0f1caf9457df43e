// The vertices of some ropes' tubes, made anew for each frame as a game would.
#ifndef PL_BENCH_TUBES_HPP
#define PL_BENCH_TUBES_HPP

#include "plumb/tube.h"
#include "stage.hpp"

namespace bench {

class Tubes {
public:
    Tubes(const Stage &stage, const std::vector<plumb_rope_id> &ropes)
        : stage_(stage), tubes_(ropes.size()), memories_(ropes.size())
    {
        for (size_t i = 0; i < ropes.size(); i++) {
            tubes_[i].size = sizeof tubes_[i];
            tubes_[i].rope = ropes[i];
            tubes_[i].blend = 1;
            tubes_[i].memory = &memories_[i];
        }
    }

    void build()
    {
        plumb_tube_mesh mesh{};
        mesh.size = sizeof mesh;
        auto count = static_cast<uint32_t>(tubes_.size());
        stage_.check(plumb_tubes_build(stage_.world(), tubes_.data(), count, &mesh));
        vertices_.resize(mesh.vertex_count);
        mesh.vertices = vertices_.data();
        mesh.vertex_capacity = mesh.vertex_count;
        stage_.check(plumb_tubes_build(stage_.world(), tubes_.data(), count, &mesh));
    }

    std::vector<plumb_tube_vertex> &vertices() { return vertices_; }

private:
    const Stage &stage_;
    std::vector<plumb_tube> tubes_;
    std::vector<plumb_tube_memory> memories_;
    std::vector<plumb_tube_vertex> vertices_;
};

} // namespace bench

#endif
