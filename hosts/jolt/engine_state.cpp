// Saving and restoring a Jolt world of our own.
#include "jolt/engine.hpp"

#include <Jolt/Physics/StateRecorder.h>

namespace plumb::jolt {
namespace {

// What Jolt writes changes with its version and its settings.
uint64_t jolt_version()
{
    using JPH::uint64;
    return JPH_VERSION_ID;
}

// Jolt has one class for both directions.
class Recorder final : public JPH::StateRecorder {
public:
    Recorder(Writer *writer, Reader *reader) : writer_(writer), reader_(reader) {}

    void WriteBytes(const void *data, size_t bytes) override { writer_->write(data, bytes); }
    void ReadBytes(void *out_data, size_t bytes) override { reader_->read(out_data, bytes); }
    bool IsEOF() const override { return IsFailed(); }
    bool IsFailed() const override { return reader_ && reader_->has_failed(); }

private:
    Writer *writer_;
    Reader *reader_;
};

} // namespace

// The only constraints are the hook's, which the library gives anew for each step.
void Engine::save(Writer &writer)
{
    using Parts = JPH::EStateRecorderState;
    writer.put(jolt_version());
    Recorder recorder(&writer, nullptr);
    system_.SaveState(recorder, Parts::Global | Parts::Bodies | Parts::Contacts);
}

plumb_status Engine::restore(Reader &reader, plumb_error *error)
{
    if (reader.take<uint64_t>() != jolt_version()) {
        return PL_FAIL(error, PLUMB_ERROR_STATE, "state",
                       "the state was saved with another version or other settings of Jolt");
    }
    Recorder recorder(nullptr, &reader);
    if (!system_.RestoreState(recorder) || reader.has_failed()) {
        return PL_FAIL(error, PLUMB_ERROR_STATE, "state",
                       "Jolt cannot restore the state; it may have more contacts than max_bodies "
                       "makes room for");
    }
    return PLUMB_OK;
}

} // namespace plumb::jolt
