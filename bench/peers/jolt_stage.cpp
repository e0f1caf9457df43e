#include "peers/jolt_stage.hpp"

#include <stdexcept>

namespace bench {

std::unique_ptr<plumb::jolt::Engine> make_jolt_stage(const Level &level)
{
    if (!plumb::jolt::start_jolt()) {
        throw std::runtime_error("Jolt's library does not match its headers");
    }
    plumb_engine_def def;
    plumb_engine_def_init(&def, sizeof def);
    def.threads = 1;
    auto engine = std::make_unique<plumb::jolt::Engine>(def);
    engine->system().SetGravity({0, -gravity, 0});
    level.for_each_body([&](const plumb_engine_body_def &body) {
        std::vector<plumb::Part> parts;
        plumb_body_id id;
        plumb_error error;
        if (plumb::prepare_parts(body, parts, &error) != PLUMB_OK ||
            engine->add_body(body, parts, id, &error) != PLUMB_OK) {
            throw std::runtime_error(error.message);
        }
    });
    return engine;
}

} // namespace bench
