#include <cstring>

#include "cases.hpp"
#include "ropes.hpp"
#include "tubes.hpp"

namespace bench {
namespace {

constexpr int rope_count = 100;

// Only the meshing is timed, or else a copy of as many bytes.
class Meshing final : public Simulation {
public:
    explicit Meshing(bool only_copies)
        : ropes_(free_scene(rope_count)), tubes_(ropes_.stage(), ropes_.ids())
    {
        tubes_.build();
        if (only_copies) {
            source_ = tubes_.vertices();
        }
    }

    void step(Cost &cost) override
    {
        Cost ignored;
        ropes_.step(ignored);
        timed(cost.own, [&] {
            if (source_.empty()) {
                tubes_.build();
            } else {
                std::memcpy(tubes_.vertices().data(), source_.data(),
                            source_.size() * sizeof source_[0]);
            }
        });
    }

    double vertex_count() { return static_cast<double>(tubes_.vertices().size()); }

private:
    OurRopes ropes_;
    Tubes tubes_;
    std::vector<plumb_tube_vertex> source_;
};

} // namespace

Report tubes(const Options &options)
{
    double count = Meshing(false).vertex_count();
    std::vector<Result> results =
        race({{"Plumbline", count, [] { return std::make_unique<Meshing>(false); }},
              {"memcpy", count, [] { return std::make_unique<Meshing>(true); }}},
             {0, 60, options.rounds});
    double share = results[1].per_item() / results[0].per_item();
    return {"the tubes of 100 free ropes, at the default detail",
            "vertex",
            "",
            results,
            {{"Rate of vertices over memcpy's", share, Bound::at_least, 1.0 / 3, Unit::share}}};
}

} // namespace bench
