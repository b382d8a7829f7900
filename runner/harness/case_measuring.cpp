#include "runner/harness/case_measuring.h"

#include "models/base/text.h"
#include "runner/harness/case_memory.h"
#include "runner/harness/checking.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <thread>

namespace ks::runner {
namespace {

/// Opens the gate on every path, or the stream would stay blocked.
class ClosedGate {
public:
    explicit ClosedGate(Device& device) : device_(device) { device.closeGate(); }
    ClosedGate(const ClosedGate&) = delete;
    ClosedGate& operator=(const ClosedGate&) = delete;
    ~ClosedGate() { device_.openGate(); }

private:
    Device& device_;
};

std::vector<std::byte*> addressesOf(std::vector<Bytes>& tensors) {
    std::vector<std::byte*> addresses(tensors.size());
    std::ranges::transform(tensors, addresses.begin(), [](Bytes& bytes) { return bytes.data(); });
    return addresses;
}

class Measurer {
public:
    Measurer(const ResolvedCase& item, const CaseOrder& order, Device& device, CaseResult& result,
             std::function<void(Phase)> enter)
        : item_(item), order_(order), device_(device), result_(result), enter_(std::move(enter)),
          kernel_(libraryOf(order.built, kernelFile), kernelFile, Status::RuntimeError, item),
          reference_(libraryOf(order.built, referenceFile), referenceFile, Status::InvalidReference, item),
          memory_(device, item,
                  static_cast<std::size_t>(2 * order.measuring.rounds + order.measuring.warmups +
                                           order.measuring.samples)),
          referenceOnHost_(reference_.asksForHost()) {}

    void measure() {
        setUp();
        for (std::int64_t round = 0; round < order_.measuring.rounds; ++round) {
            seed_ = seedFrom(static_cast<std::uint64_t>(order_.measuring.seed),
                             static_cast<std::uint64_t>(round));
            computeExpected();
            enter_(Phase::Checking);
            runUntimed(kernel_);
            check(round == 0 ? "" : fmt::format("in round {}, though not before: ", round + 1));
        }

        enter_(Phase::Timing);
        auto samples = takeSamples();
        const Clocks clocks = clocksUnderLoad();
        check(
            "the output wasn't complete and right when the timed stream ended, though it was without timing. "
            "Is all work on call->stream, or joined to it? ");
        const double median = quartilesOf(samples)->median;
        if (median <= 0) {
            throw CaseFailure(Status::RuntimeError, "the timer measured no time at all");
        }
        result_.latencyNs = median;
        result_.samplesNs = std::move(samples);
        result_.clocks = clocks;
        result_.message = gated_ ? ""
                                 : "ks_run waits for the device, so these times include its launch delay and "
                                   "its time on the host";
    }

private:
    enum class Run { WarmUp, Sample, LastSample };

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

    void computeExpected() {
        enter_(Phase::Reference);
        std::vector<Bytes> inputs(item_.inputs.size());
        for (std::size_t i = 0; i < inputs.size(); ++i) {
            inputs[i] = generated(item_.inputs[i], seedFrom(seed_, i));
        }
        if (reference_.preparesInputs()) {
            reference_.prepareInputs(addressesOf(inputs), seed_);
        }
        memory_.upload(inputs);

        expected_.clear();
        if (referenceOnHost_) {
            for (const auto& output : item_.outputs) {
                expected_.emplace_back(output.bytes(), std::byte{output.dtype->poison()});
            }
            reference_.run({addressesOf(inputs), addressesOf(expected_)}, seed_);
            return;
        }
        runUntimed(reference_);
        if (const auto place = memory_.touchedGuard()) {
            throw CaseFailure(Status::InvalidReference, "the reference wrote out of bounds, to " + *place);
        }
        expected_ = memory_.keptOutputs();
    }

    void runUntimed(Plugin& plugin) {
        const Addresses addresses = memory_.stage();
        device_.wait();
        plugin.run(addresses, seed_);
        device_.wait();
        memory_.keepOutputs();
    }

    void check(const std::string& context) {
        if (const auto place = memory_.touchedGuard()) {
            throw CaseFailure(Status::RuntimeError, "the kernel wrote out of bounds, to " + *place);
        }
        const auto outputs = memory_.keptOutputs();
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            const Agreement found = agreementOf(item_.outputs[i], outputs[i], expected_[i], item_.tolerance);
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

    /// Staging is behind the gate too. Work that escapes to another stream therefore runs on inputs that
    /// aren't there yet, and its output is overwritten, instead of being timed at nothing.
    void runTimed(Run run) {
        {
            std::optional<ClosedGate> gate;
            if (gated_ && run != Run::WarmUp) {
                gate.emplace(device_);
            }
            const Addresses addresses = memory_.stage();
            device_.clearCache();
            device_.startTimer();
            kernel_.run(addresses, seed_);
            device_.stopTimer();
            if (run == Run::LastSample) {
                memory_.keepOutputs();
                // Lets any such work get ahead.
                std::this_thread::sleep_for(std::chrono::milliseconds(2));
            }
        }
        device_.wait();
    }

    std::vector<double> takeSamples() {
        // With the gate open, as the first calls may load code, which waits for the device.
        for (std::int64_t i = 0; i < order_.measuring.warmups; ++i) {
            runTimed(Run::WarmUp);
        }
        std::vector<double> samples;
        while (std::ssize(samples) < order_.measuring.samples) {
            runTimed(std::ssize(samples) + 1 == order_.measuring.samples ? Run::LastSample : Run::Sample);
            if (gated_ && device_.gateTimedOut()) {
                gated_ = false;
                samples.clear();
            } else {
                samples.push_back(device_.elapsedNs());
            }
        }
        return samples;
    }

    /// Asked after the samples, so as not to disturb them, while the same work keeps the GPU from idling.
    Clocks clocksUnderLoad() {
        if (!order_.device.pciBusId) {
            return {};
        }
        auto reading = std::async(std::launch::async, askSmi, order_.device);
        while (reading.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
            runTimed(Run::WarmUp);
        }
        return reading.get().value_or(SmiReading()).clocks;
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
    bool gated_ = true;
    std::uint64_t seed_ = 0;
    Bytes hostWorkspace_;
    std::vector<Bytes> expected_;
};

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
        Measurer(*resolved, order, *device, result, enter).measure();
    } catch (const UnusablePlugin& error) {
        emit(Verdict{Outcome::BadInput, error.what()});
        return;
    } catch (const CaseFailure& failure) {
        result.status = failure.status;
        result.message = failure.what();
    } catch (const DeviceError& error) {
        result.status = error.outOfMemory           ? Status::ResourceExceeded
                        : phase == Phase::Reference ? Status::InvalidReference
                                                    : Status::RuntimeError;
        result.message = fmt::format("CUDA error {}: {}", activityOf(phase), error.what());
    } catch (const std::bad_alloc&) {
        result.status = Status::ResourceExceeded;
        result.message = "the tensors don't fit in the host's memory";
    }
    emit(result);
}

} // namespace ks::runner
