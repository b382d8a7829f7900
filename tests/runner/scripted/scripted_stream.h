#pragma once

#include <functional>

namespace ks::test {

/// What `call->stream` points to on the scripted device.
class ScriptedStream {
public:
    virtual ~ScriptedStream() = default;
    /// Work that takes that long on the scripted clock.
    virtual void queue(std::function<void()> work, double durationNs) = 0;
    virtual void synchronise() = 0;
    virtual void fault() = 0;
};

/// The values of the toy problem's axis `way`.
enum class Way {
    Right,
    Wrong,
    OutOfBounds,
    OnAnotherStream,
    Synchronises,
    Hangs,
    Crashes,
    Floods,
    PrintsAnEvent,
    Faults,
    SkipsAnElement,
    Exits,
    RemembersItsOutput,
    Refuses,
    NotWritten,
    OverrunsItsWorkspace,
};

} // namespace ks::test
