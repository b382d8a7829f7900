// The real harness around a device that is host memory, a queue and a made-up clock.
// SCRIPTED_GPUS lists its GPUs' names, and SCRIPTED_WITHOUT_CUPTI takes CUPTI away.
#include "models/base/text.h"
#include "runner/harness/harness_main.h"
#include "tests/runner/scripted/scripted_stream.h"

#include <algorithm>
#include <cstring>
#include <deque>
#include <iostream>
#include <map>
#include <utility>

namespace ks::test {
namespace {

using runner::DeviceError;

/// What staging and clearing the cache cost: far more than a toy kernel, so that timing them would show.
constexpr double choreNs = 1e6;

class ScriptedDevice final : public runner::Device, public ScriptedStream {
public:
    std::byte* allocate(std::size_t bytes) override {
        auto& block = memory_.emplace_back(bytes + 256, std::byte{0x11});
        void* start = block.data();
        std::size_t space = block.size();
        sizes_[std::align(256, bytes, start, space)] = bytes;
        return static_cast<std::byte*>(start);
    }
    void* stream() override { return static_cast<ScriptedStream*>(this); }
    std::size_t workers() const override { return 7; }

    void copy(std::byte* to, const std::byte* from, std::size_t bytes) override {
        chore("a copy", [=] { std::copy_n(from, bytes, to); });
    }
    void fill(std::byte* to, std::uint8_t value, std::size_t bytes) override {
        chore("a memset", [=] { std::memset(to, value, bytes); });
    }
    void generate(const runner::Filling& filling) override {
        chore("kernelscope_own_fill", [=, this] {
            for (std::size_t worker = 0; worker < workers(); ++worker) {
                filling.fillShare(worker, workers());
            }
        });
    }
    void compare(const runner::Comparing& comparing, runner::Tally* tallies) override {
        chore("kernelscope_own_compare", [=, this] {
            for (std::size_t worker = 0; worker < workers(); ++worker) {
                tallies[worker] = comparing.tallyShare(worker, workers());
            }
        });
    }
    void clearCache() override {
        chore(std::string(runner::cacheClearingKernel), [this] { clearedAt_ = clock_ + choreNs; });
    }
    void readClock() override {
        chore("kernelscope_own_read_clock", [] {});
    }
    void startTimer() override {
        add({"", [this] { start_ = clock_; }});
    }
    void stopTimer() override {
        add({"", [this] { stop_ = clock_; }});
    }
    void closeGate() override {
        closed_ = true;
        timedOut_ = false;
    }
    void openGate() noexcept override { closed_ = false; }
    void wait() override {
        synchronise();
        if (fault_) {
            throw DeviceError(*fault_ == DeviceError::Cause::Watchdog
                                  ? "the launch timed out"
                                  : "an illegal memory access was encountered",
                              *fault_);
        }
    }
    void resetPersistingLines() override { linesPersist_ = false; }
    bool gateTimedOut() override { return timedOut_; }
    double elapsedNs() override {
        if (clearedAt_ != start_) {
            throw DeviceError("the cache was not cleared just before the sample", DeviceError::Cause::Other);
        }
        return stop_ - start_;
    }
    double clockMhz() override { return mhz_; }
    void setProfiling(bool on) override { std::cout << (on ? "profiling starts\n" : "profiling stops\n"); }
    void startTracing() override {
        if (std::getenv("SCRIPTED_WITHOUT_CUPTI") != nullptr) {
            throw runner::TracingError("libcupti.so was not found");
        }
    }
    std::vector<runner::Activity> takeActivities() override { return std::exchange(activities_, {}); }

    void queue(std::function<void()> work, double durationNs) override {
        add({"toy", std::move(work), durationNs});
    }
    void queueElsewhere(const std::function<void()>& work, double durationNs) override {
        perform({"toy elsewhere", work, durationNs});
    }
    void idle(double durationNs) override {
        add({"", [] {}, durationNs});
    }
    void synchronise() override {
        timedOut_ = std::exchange(closed_, false) || timedOut_;
        for (const auto& step : std::exchange(queued_, {})) {
            perform(step);
        }
    }
    void fault(bool byWatchdog) override {
        fault_ = byWatchdog ? DeviceError::Cause::Watchdog : DeviceError::Cause::Other;
    }
    void setClock(double mhz) override { mhz_ = mhz; }
    bool persistLines() override { return std::exchange(linesPersist_, true); }
    bool isWholeAllocation(const void* data, std::size_t bytes) override {
        return sizes_.contains(data) && sizes_[data] == bytes;
    }

private:
    struct Step {
        std::string activity; ///< Empty if CUPTI would record none.
        std::function<void()> work;
        double durationNs = 0;
    };

    void chore(std::string name, std::function<void()> work) {
        add({std::move(name), std::move(work), choreNs});
    }

    void add(Step step) {
        queued_.push_back(std::move(step));
        if (!closed_) {
            synchronise();
        }
    }

    void perform(const Step& step) {
        step.work();
        if (!step.activity.empty()) {
            activities_.push_back({step.activity, static_cast<std::uint64_t>(clock_),
                                   static_cast<std::uint64_t>(clock_ + step.durationNs)});
        }
        clock_ += step.durationNs;
    }

    std::deque<std::vector<std::byte>> memory_;
    std::map<const void*, std::size_t> sizes_;
    std::vector<Step> queued_;
    std::vector<runner::Activity> activities_;
    double clock_ = 0;
    double clearedAt_ = -1;
    double start_ = 0;
    double stop_ = 0;
    double mhz_ = 1500;
    bool closed_ = false;
    bool timedOut_ = false;
    bool linesPersist_ = false;
    std::optional<DeviceError::Cause> fault_;
};

class ScriptedPlatform final : public runner::Platform {
public:
    runner::DeviceList devices() override {
        const char* names = std::getenv("SCRIPTED_GPUS");
        runner::DeviceList list;
        for (const auto name : split(names != nullptr ? names : "Toy T100", ",")) {
            list.devices.push_back({.index = std::ssize(list.devices),
                                    .name = std::string(name),
                                    .architecture = "sm_90",
                                    .memoryBytes = 1 << 30});
        }
        return list;
    }
    std::unique_ptr<runner::Device> open(std::int64_t) override { return std::make_unique<ScriptedDevice>(); }
};

} // namespace
} // namespace ks::test

int main(int argc, char** argv) {
    ks::test::ScriptedPlatform platform;
    return ks::runner::harnessMain(argc, argv, platform);
}
