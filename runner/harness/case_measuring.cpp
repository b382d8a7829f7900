#include "runner/harness/case_measuring.h"

#include "models/base/text.h"
#include "runner/harness/sampling.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>

namespace ks::runner {
namespace {

using Outputs = CaseMemory::Outputs;

class Measurer {
public:
    Measurer(const ResolvedCase& item, const CaseOrder& order, Device& device, CaseResult& result,
             std::function<void(Phase)> enter)
        : item_(item), order_(order), device_(device), result_(result), enter_(std::move(enter)),
          kernel_(libraryOf(order.built, kernelFile), kernelFile, Status::RuntimeError, item),
          reference_(libraryOf(order.built, referenceFile), referenceFile, Status::InvalidReference, item),
          memory_(device, item,
                  static_cast<std::size_t>(
                      order.timer ? 2 * order.measuring.rounds + 1 + Sampler::mostCalls(order.measuring) : 0),
                  static_cast<std::uint64_t>(order.measuring.seed)),
          referenceOnHost_(reference_.asksForHost()) {}

    void callOnce() {
        setUp();
        prepareInputs(0);
        enter_(Phase::Checking);
        const Addresses addresses = memory_.stage(Outputs::Zeroed);
        device_.wait();
        device_.setProfiling(true);
        kernel_.run(addresses, seed_);
        device_.wait();
        device_.setProfiling(false);
    }

    void measure() {
        if (order_.timer == Timer::Cupti) {
            tryTracing();
        }
        setUp();
        for (std::int64_t round = 0; round < order_.measuring.rounds; ++round) {
            computeExpected(round);
            enter_(Phase::Checking);
            runAlone(kernel_, Outputs::Zeroed);
            memory_.compare();
            check(round == 0 ? "" : fmt::format("in round {}, though not before: ", round + 1));
        }
        const auto poisoned = whatPoisonFinds();

        enter_(Phase::Timing);
        Sampler sampler(device_, memory_, *order_.timer,
                        [this](const Addresses& addresses) { kernel_.run(addresses, seed_); });
        Samples samples = sampler.take(order_.measuring);
        sampler.compareAsTimed();
        check(
            "the output wasn't complete and right when the timed stream ended, though it was without timing. "
            "Is all work on call->stream, or joined to it? ");
        const double median = quartilesOf(samples.ns)->median;
        if (median <= 0) {
            throw CaseFailure(Status::RuntimeError,
                              "the timer measured no time at all. Does ks_run launch anything?");
        }
        result_.clocks = withDriversReading(samples.clocks, sampler);
        result_.latencyNs = median;
        result_.samplesNs = std::move(samples.ns);
        samples.warnings.push_back(poisoned);
        result_.message = joined(samples.warnings, "; ");
    }

private:
    /// Before the checks, so that little is lost if the job must turn to events.
    void tryTracing() {
        device_.startTracing();
        device_.wait();
        device_.clearCache();
        device_.wait();
        callAmong(device_.takeActivities());
    }

    void setUp() {
        if (!reference_.preparesInputs() &&
            std::ranges::count(item_.inputs, FillKind::Custom, &Tensor::fill) > 0) {
            throw UnusablePlugin(fmt::format("A custom fill needs ks_prepare_inputs in {}", referenceFile));
        }
        if (referenceOnHost_) {
            hostWorkspace_.resize(reference_.place(std::nullopt));
            reference_.setUp(hostWorkspace_.data());
        } else {
            reference_.setUp(memory_.addWorkspace(reference_.place(device_.stream())));
        }
        kernel_.setUp(memory_.addWorkspace(kernel_.place(device_.stream())));
    }

    /// They come to the host only for a reference that asks for them there.
    void prepareInputs(std::int64_t round) {
        enter_(Phase::Reference);
        seed_ =
            seedFrom(static_cast<std::uint64_t>(order_.measuring.seed), static_cast<std::uint64_t>(round));
        memory_.generateInputs(seed_);
        if (reference_.preparesInputs()) {
            auto inputs = memory_.downloadInputs();
            reference_.prepareInputs(addressesOf(inputs), seed_);
            memory_.uploadInputs(inputs);
        }
    }

    void computeExpected(std::int64_t round) {
        prepareInputs(round);
        if (referenceOnHost_) {
            auto inputs = memory_.downloadInputs();
            std::vector<Bytes> outputs;
            outputs.reserve(item_.outputs.size());
            for (const auto& output : item_.outputs) {
                outputs.emplace_back(output.bytes(), std::byte{output.dtype->poison()});
            }
            reference_.run({addressesOf(inputs), addressesOf(outputs)}, seed_);
            memory_.expect(outputs);
            return;
        }
        runAlone(reference_, Outputs::Poisoned);
        if (const auto place = memory_.touchedGuard()) {
            throw CaseFailure(Status::InvalidReference, "the reference wrote out of bounds, to " + *place);
        }
        memory_.expectStaged();
    }

    void runAlone(Plugin& plugin, Outputs outputs) {
        const Addresses addresses = memory_.stage(outputs);
        device_.wait();
        plugin.run(addresses, seed_);
        device_.wait();
    }

    /// The leaderboard zeroes outputs, so a kernel may add to them or leave a part out. Its caller may not.
    std::string whatPoisonFinds() {
        runAlone(kernel_, Outputs::Poisoned);
        memory_.compare();
        for (const auto& found : memory_.agreements()) {
            if (found.fault) {
                return "it is right only on zeroed outputs, as the leaderboard gives. On others: " +
                       *found.fault;
            }
        }
        return "";
    }

    void check(const std::string& context) {
        if (const auto place = memory_.touchedGuard()) {
            throw CaseFailure(Status::RuntimeError, "the kernel wrote out of bounds, to " + *place);
        }
        for (const auto& found : memory_.agreements()) {
            if (!found.matchedRatio) {
                result_.maxAbsoluteError = result_.maxRelativeError = result_.matchedRatio = std::nullopt;
            } else {
                result_.maxAbsoluteError = std::max(result_.maxAbsoluteError, found.maxAbsoluteError);
                result_.maxRelativeError = std::max(result_.maxRelativeError, found.maxRelativeError);
                result_.matchedRatio = std::min(result_.matchedRatio.value_or(1), *found.matchedRatio);
            }
            if (found.referenceAtFault) {
                throw CaseFailure(Status::InvalidReference, *found.fault);
            }
            if (found.fault) {
                throw CaseFailure(Status::IncorrectNumerical, context + *found.fault);
            }
        }
    }

    /// Only the driver knows the memory's clock, and why it throttles. It is asked after the samples, so as
    /// not to disturb them, while the same work goes on.
    Clocks withDriversReading(Clocks clocks, Sampler& sampler) {
        if (!order_.device.pciBusId) {
            return clocks;
        }
        auto asked = std::async(std::launch::async, askSmi, order_.device);
        while (asked.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
            sampler.runUntimed();
        }
        const Clocks read = asked.get().value_or(SmiReading()).clocks;
        return {clocks.smMhz, read.memoryMhz, read.throttling ? read.throttling : clocks.throttling};
    }

    const ResolvedCase& item_;
    const CaseOrder& order_;
    Device& device_;
    CaseResult& result_;
    std::function<void(Phase)> enter_;
    Plugin kernel_;
    Plugin reference_;
    CaseMemory memory_;
    bool referenceOnHost_;
    std::uint64_t seed_ = 0;
    Bytes hostWorkspace_;
};

void noteError(const DeviceError& error, Phase phase, CaseResult& result) {
    using enum DeviceError::Cause;
    result.status = error.cause == OutOfMemory  ? Status::ResourceExceeded
                    : error.cause == Watchdog   ? Status::Timeout
                    : phase == Phase::Reference ? Status::InvalidReference
                                                : Status::RuntimeError;
    result.message =
        fmt::format("CUDA error {}: {}{}", activityOf(phase), error.what(),
                    error.cause == Watchdog ? ". A GPU that drives a display ends long kernels" : "");
}

} // namespace

std::filesystem::path libraryOf(const std::filesystem::path& built, const char* source) {
    return (built / source).replace_extension(".so");
}

void measureCase(const JobProblem& problem, const CaseOrder& order, Platform& platform,
                 const EventSink& emit) {
    const ProblemCase& item = problem.cases.at(static_cast<std::size_t>(order.number - 1));
    const auto resolved = resolveCase(problem, item);
    if (!resolved) {
        emit(Verdict{Outcome::BadInput,
                     fmt::format("In {}, {}", problemFile, joined(resolved.error(), "; "))});
        return;
    }
    CaseResult result{.number = order.number, .axes = item.axes};
    Phase phase = Phase::Preparing;
    const auto enter = [&](Phase next) { emit(Progress{phase = next, order.number}); };
    try {
        const auto device = platform.open(order.device.index);
        Measurer measurer(*resolved, order, *device, result, enter);
        order.timer ? measurer.measure() : measurer.callOnce();
    } catch (const UnusablePlugin& error) {
        emit(Verdict{Outcome::BadInput, error.what()});
        return;
    } catch (const TracingError& error) {
        emit(Verdict{Outcome::ToolMissing, error.what()});
        return;
    } catch (const CaseFailure& failure) {
        result.status = failure.status;
        result.message = failure.what();
    } catch (const DeviceError& error) {
        noteError(error, phase, result);
    } catch (const std::bad_alloc&) {
        result.status = Status::ResourceExceeded;
        result.message = "the tensors don't fit in the host's memory. Let the reference run on the device";
    }
    emit(result);
}

} // namespace ks::runner
