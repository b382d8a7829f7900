#include "runner/jobs/job_run.h"

#include "models/base/text.h"
#include "runner/jobs/scripts.h"
#include "runner/jobs/sol_reply.h"
#include "runner/jobs/transport.h"
#include "runner/protocol/diagnostics.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ks::runner {
namespace {

constexpr std::size_t logBytes = std::size_t{1} << 20U;
constexpr std::size_t maxDiagnostics = 200;

/// A frame of a Python traceback: `File "kernel.py", line 3, in run`.
std::optional<Problem> frameIn(std::string_view line) {
    const auto parts = split(trimmed(line), "\"");
    if (parts.size() != 3 || parts[0] != "File " || !parts[2].starts_with(", line ")) {
        return std::nullopt;
    }
    return Problem{.file = std::string(parts[1]),
                   .line = parseInteger(split(parts[2].substr(7), ",").front()),
                   .message = "Python's traceback leads here"};
}

std::string workOf(const JobPlan& plan) {
    const JobRequest& request = plan.request;
    auto work =
        fmt::format("{} || {{ {}; exit 1; }}\n"
                    "cd \"$job/files\" || exit\n"
                    "export TMPDIR=\"$job/tmp\" CUDA_DEVICE_ORDER=\"${{CUDA_DEVICE_ORDER:-PCI_BUS_ID}}\"\n",
                    findHarness(request.target, request.harness), printMarker("missing"));
    if (request.harness == HarnessKind::SolExecBench) {
        // It starts bare `python`, wraps its output to the terminal, has no --version and takes the first
        // GPU. Slurm lists the GPUs that it grants in CUDA_VISIBLE_DEVICES.
        work += fmt::format(R"sh(export PATH="${{program%/*}}:$PATH" COLUMNS=10000 NO_COLOR=1
gpu={}
[ -z "${{CUDA_VISIBLE_DEVICES+set}}" ] || gpu=$(echo "$CUDA_VISIBLE_DEVICES," | cut -d, -f $((gpu + 1)))
export CUDA_VISIBLE_DEVICES="$gpu"
{}
version=$("${{program%/*}}/python" -c 'import importlib.metadata as m; print(m.version("sol-execbench"))' 2>/dev/null)
{}
)sh",
                            request.device, printGpus("--id=\"$gpu\""), printMarker("version $version"));
    }
    return work + "exec \"$program\" " + shellLine(plan.arguments);
}

class JobRun {
public:
    JobRun(const JobPlan& plan, const EventSink& emit) : plan_(plan), emit_(emit) {}

    Verdict run(const std::function<bool()>& stopped) {
        const JobRequest& request = plan_.request;
        // Only for a harness that fails to keep its own time-outs.
        const std::chrono::seconds limit(request.measuring.compileTimeoutSeconds + 120 +
                                         request.measuring.timeoutSeconds * std::ssize(plan_.cases));
        const auto status = runOn(request.target, plan_.files,
                                  {workOf(plan_), limit, [&] { return refusal_ || (stopped && stopped()); },
                                   [&](Channel channel, std::string_view line) { onLine(channel, line); },
                                   [&](std::string_view marker) { onMarker(marker); }});
        if (missing_) {
            return {Outcome::ToolMissing, missingHarness(request.target, request.harness)};
        }
        if (refusal_) {
            return {Outcome::Crashed, "The harness's reply can't be read: " + *refusal_};
        }
        if (request.harness == HarnessKind::SolExecBench) {
            reply_.status = status ? *status : 0;
            const Verdict read = readTraces();
            return status ? read : status.error();
        }
        // To the harness, a signal is a cancel or a case's crash; only this end knows who sent it.
        const bool endedBySlurm =
            request.target.slurm && !status && verdict_ && verdict_->outcome == Outcome::Crashed;
        if (verdict_ && verdict_->outcome != Outcome::Cancelled && !endedBySlurm) {
            return *verdict_;
        }
        if (!status) {
            return status.error();
        }
        constexpr int signalled = 128;
        const Ending ending = *status > signalled ? Ending{Ending::How::Signalled, *status - signalled}
                                                  : Ending{Ending::How::Exited, *status};
        return {Outcome::Crashed, joined({verdict_ ? "Something else ended the harness with a signal"
                                                   : "The harness " + ending.described(),
                                          reply_.errors.empty() ? "" : reply_.errors.front()},
                                         ": ")};
    }

private:
    void onLine(Channel channel, std::string_view line) {
        const bool native = plan_.request.harness == HarnessKind::Native;
        if (channel == Channel::Output && line.starts_with('{')) {
            native ? onEvent(line) : keep(reply_.output, line);
            return;
        }
        if (channel == Channel::Errors) {
            keep(reply_.errors, line.substr(0, 2000));
        }
        if (const auto passed = limiter_.pass(line)) {
            emit_(*passed);
        }
    }

    static void keep(std::vector<std::string>& lines, std::string_view line) {
        constexpr std::ptrdiff_t most = 20'000;
        if (std::ssize(lines) == most) {
            lines.erase(lines.begin() + most / 2, lines.end());
        }
        lines.emplace_back(line);
    }

    void onEvent(std::string_view line) {
        const auto event = parseEvent(line);
        if (!event) {
            refusal_ = refusal_.value_or(event.error());
        } else if (const auto* verdict = *event ? std::get_if<Verdict>(&**event) : nullptr) {
            verdict_ = *verdict;
        } else if (*event && !refusal_) {
            emit_(**event);
        }
    }

    void onMarker(std::string_view marker) {
        missing_ = missing_ || marker == "missing";
        if (const auto reading = marker.starts_with("gpu ") ? parseSmiLine(marker.substr(4)) : std::nullopt) {
            device_ = reading->device;
            emit_(*device_);
        } else if (marker.starts_with("version ")) {
            started_.version =
                marker.size() > 8 ? std::optional<std::string>(marker.substr(8)) : std::nullopt;
            emit_(started_);
        }
    }

    Verdict readTraces() {
        const SolReading reading = readSolReply(reply_, plan_.cases);
        if (!reading.libraries.empty()) {
            started_.libraries = reading.libraries;
            emit_(started_);
        }
        if (reading.hardware && !device_) {
            emit_(DeviceInfo{plan_.request.device, *reading.hardware});
        }
        for (const auto& result : reading.results) {
            // After its first line, a message is the harness's log of that case.
            const auto lines = split(result.message, "\n");
            for (auto line = lines.begin() + 1; line != lines.end(); ++line) {
                if (const auto passed = limiter_.pass(*line)) {
                    emit_(*passed);
                }
            }
            emit_(result);
        }
        return reading.verdict;
    }

    const JobPlan& plan_;
    const EventSink& emit_;
    LogLimiter limiter_{logBytes};
    bool missing_ = false;
    std::optional<std::string> refusal_;
    std::optional<Verdict> verdict_;
    SolReply reply_;
    Started started_{.harness = programOf(HarnessKind::SolExecBench), .timer = "cupti"};
    std::optional<DeviceInfo> device_;
};

} // namespace

void JobReport::add(const Event& event, const JobPlan& plan) {
    if (const auto* started = std::get_if<Started>(&event)) {
        harness = *started;
    } else if (const auto* gpu = std::get_if<DeviceInfo>(&event)) {
        device = *gpu;
    } else if (const auto* step = std::get_if<Progress>(&event)) {
        progress = *step;
    } else if (const auto* result = std::get_if<CaseResult>(&event)) {
        results.push_back(*result);
    } else if (const auto* ended = std::get_if<Verdict>(&event)) {
        verdict = *ended;
        progress.reset();
    } else if (const auto* line = std::get_if<LogLine>(&event);
               line != nullptr && diagnostics.size() < maxDiagnostics) {
        const auto frame = frameIn(line->text);
        auto found = frame ? frame : diagnosticIn(line->text);
        const auto original = found ? plan.originalOf(found->file) : std::nullopt;
        if (!found || (frame && !original)) {
            return;
        }
        found->file = original.value_or(found->file);
        // nvcc reads a file once for the host and once for each GPU.
        if (std::ranges::none_of(diagnostics, [&](const Problem& known) {
                return known.file == found->file && known.line == found->line &&
                       known.message == found->message;
            })) {
            diagnostics.push_back(*found);
        }
    }
}

const CaseResult* JobReport::resultOf(std::int64_t number) const {
    const auto found = std::ranges::find(results, number, &CaseResult::number);
    return found != results.end() ? &*found : nullptr;
}

std::optional<double> JobReport::geomeanNs() const {
    double sum = 0;
    int count = 0;
    for (const auto& result : results) {
        if (result.status == Status::Passed && result.latencyNs) {
            sum += std::log(*result.latencyNs);
            ++count;
        }
    }
    return count > 0 ? std::optional(std::exp(sum / count)) : std::nullopt;
}

void runJob(const JobPlan& plan, const EventSink& emit, const std::function<bool()>& stopped) {
    emit(JobRun(plan, emit).run(stopped));
}

} // namespace ks::runner
