// A Jolt world of our own. The benchmark runs its peers in one too.
#ifndef PL_HOSTS_JOLT_ENGINE_HPP
#define PL_HOSTS_JOLT_ENGINE_HPP

#include <memory>

#include "engine/backend.hpp"
#include "jolt/adapter.hpp"

#include <Jolt/Core/JobSystem.h>
#include <Jolt/Core/TempAllocator.h>

namespace plumb::jolt {

// Jolt wants its allocator and types registered once in a process. False if the library is not the
// one that the headers describe.
bool start_jolt();

// An object layer is the library's layer and, in its lowest bit, whether the body can move.
constexpr JPH::ObjectLayer object_layer(uint32_t layer, bool moves)
{
    return static_cast<JPH::ObjectLayer>(2 * layer + moves);
}

// Call start_jolt first.
class Engine final : public Backend {
public:
    explicit Engine(const plumb_engine_def &def);
    ~Engine() override;

    const plumb_host *host() override { return adapter_->host(); }
    plumb_status add_body(const plumb_engine_body_def &def, const std::vector<Part> &parts,
                          plumb_body_id &out_body, plumb_error *error) override;
    bool remove_body(plumb_body_id body) override;
    void sort_bodies() override;
    plumb_status step(float dt) override;
    void save(Writer &writer) override;
    plumb_status restore(Reader &reader, plumb_error *error) override;

    JPH::PhysicsSystem &system() { return system_; }
    JPH::TempAllocator &scratch() { return scratch_; }

private:
    struct Layers;

    JPH::Shape::ShapeResult shape_for(const std::vector<Part> &parts, uint32_t motion);
    void note_change();

    std::unique_ptr<Layers> layers_;
    JPH::TempAllocatorImplWithMallocFallback scratch_;
    std::unique_ptr<JPH::JobSystem> jobs_;
    JPH::PhysicsSystem system_;
    std::unique_ptr<Adapter> adapter_;
    std::vector<plumb_body_id> kinematic_;
    // The last simple shape, which the next body shares if it is the same.
    Part last_part_{};
    uint32_t last_motion_ = PLUMB_MOTION_MISSING;
    JPH::Shape::ShapeResult last_shape_;
    uint32_t changes_ = 0; // bodies added and removed since the broad phase was last rebuilt
};

// Jolt's narrow phase for a pair of bodies, with crates made able to rest on a sphere.
void collide_bodies(const JPH::Body &first, const JPH::Body &second, JPH::Mat44Arg first_at,
                    JPH::Mat44Arg second_at, JPH::CollideShapeSettings &settings,
                    JPH::CollideShapeCollector &collector, const JPH::ShapeFilter &filter);

// A body's whole shape. On failure, the result holds Jolt's reason.
JPH::Shape::ShapeResult make_shape(const std::vector<Part> &parts, uint32_t motion);

} // namespace plumb::jolt

#endif
