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
    /// On another stream, so at once.
    virtual void queueElsewhere(const std::function<void()>& work, double durationNs) = 0;
    virtual void idle(double durationNs) = 0;
    virtual void fault(bool byWatchdog) = 0;
    virtual void setClock(double mhz) = 0;
    /// Returns whether they still persisted from an earlier call.
    virtual bool persistLines() = 0;
    virtual bool isWholeAllocation(const void* data, std::size_t bytes) = 0;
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
    AddsToItsOutput,
    KeepsItsOutputsAddress,
    PersistsLines,
    Throttles,
    LaunchesTwice,
    MeetsTheWatchdog,
    SaysIfItsMemoryIsExact,
    Throws,
};

} // namespace ks::test
