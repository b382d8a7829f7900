// The real harness around a device that is host memory, a queue and a made-up clock.
#include "runner/harness/harness_main.h"
#include "tests/runner/scripted/scripted_stream.h"

#include <algorithm>
#include <cstring>
#include <deque>
#include <utility>

namespace ks::test {
namespace {

/// What staging and clearing the cache cost: far more than a toy kernel, so that timing them would show.
constexpr double choreNs = 1e6;

class ScriptedDevice final : public runner::Device, public ScriptedStream {
public:
    std::byte* allocate(std::size_t bytes) override {
        auto& block = memory_.emplace_back(bytes + 256, std::byte{0x11});
        void* start = block.data();
        std::size_t space = block.size();
        return static_cast<std::byte*>(std::align(256, bytes, start, space));
    }
    void* stream() override { return static_cast<ScriptedStream*>(this); }

    void copy(std::byte* to, const std::byte* from, std::size_t bytes) override {
        queue([=] { std::copy_n(from, bytes, to); }, choreNs);
    }
    void fill(std::byte* to, std::uint8_t value, std::size_t bytes) override {
        queue([=] { std::memset(to, value, bytes); }, choreNs);
    }
    void clearCache() override {
        queue([this] { clearedAt_ = clock_ + choreNs; }, choreNs);
    }
    void startTimer() override {
        queue([this] { start_ = clock_; }, 0);
    }
    void stopTimer() override {
        queue([this] { stop_ = clock_; }, 0);
    }
    void closeGate() override {
        closed_ = true;
        timedOut_ = false;
    }
    void openGate() noexcept override { closed_ = false; }
    void wait() override {
        synchronise();
        if (faulted_) {
            throw runner::DeviceError("an illegal memory access was encountered", false);
        }
    }
    bool gateTimedOut() override { return timedOut_; }
    double elapsedNs() override {
        if (clearedAt_ != start_) {
            throw runner::DeviceError("the cache was not cleared just before the sample", false);
        }
        return stop_ - start_;
    }

    void queue(std::function<void()> work, double durationNs) override {
        queued_.emplace_back(std::move(work), durationNs);
        if (!closed_) {
            synchronise();
        }
    }
    void synchronise() override {
        timedOut_ = std::exchange(closed_, false) || timedOut_;
        for (const auto& [work, durationNs] : std::exchange(queued_, {})) {
            work();
            clock_ += durationNs;
        }
    }
    void fault() override { faulted_ = true; }

private:
    std::deque<std::vector<std::byte>> memory_;
    std::vector<std::pair<std::function<void()>, double>> queued_;
    double clock_ = 0;
    double clearedAt_ = -1;
    double start_ = 0;
    double stop_ = 0;
    bool closed_ = false;
    bool timedOut_ = false;
    bool faulted_ = false;
};

class ScriptedPlatform final : public runner::Platform {
public:
    std::string timer() const override { return "scripted"; }
    runner::DeviceList devices() override { return {{{.name = "Toy T100", .architecture = "sm_90"}}}; }
    std::unique_ptr<runner::Device> open(std::int64_t) override { return std::make_unique<ScriptedDevice>(); }
};

} // namespace
} // namespace ks::test

int main(int argc, char** argv) {
    ks::test::ScriptedPlatform platform;
    return ks::runner::harnessMain(argc, argv, platform);
}
