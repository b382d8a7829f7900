#include "runner/jobs/job_run.h"

#include "models/base/text.h"
#include "models/trials/trial_head.h"
#include "runner/jobs/job_work.h"
#include "runner/jobs/own_harness.h"
#include "runner/jobs/sol_reply.h"
#include "runner/jobs/transport.h"
#include "runner/protocol/diagnostics.h"
#include "runner/protocol/kernel_resources.h"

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

class JobRun {
public:
    JobRun(const JobPlan& plan, const EventSink& emit)
        : plan_(plan), emit_(emit), sol_(plan.cases), inspection_(plan) {}

    JobEnding run(const std::function<bool()>& stopped) {
        const JobRequest& request = plan_.request;
        // Only for a harness that fails to keep its own time-outs.
        const std::int64_t cases = std::ssize(plan_.cases);
        const std::int64_t shares =
            cases + (request.profiledCase ? 5 : 0) + (request.sanitizes ? 9 * cases : 0);
        const std::chrono::seconds limit(request.measuring.compileTimeoutSeconds + 120 +
                                         request.measuring.timeoutSeconds * shares);
        const JobWork work = workOf(plan_);
        return inspection_.ending(
            verdictOn(runOn(request.target, work.files,
                            {work.commands, limit, [&] { return refusal_ || (stopped && stopped()); },
                             [&](Channel channel, std::string_view line) { onLine(channel, line); },
                             [&](std::string_view marker) { onMarker(marker); },
                             request.profiledCase.has_value(), request.harness == HarnessKind::Native})));
    }

private:
    Verdict verdictOn(const Result<int, Verdict>& status) const {
        const JobRequest& request = plan_.request;
        if (missing_) {
            return {Outcome::ToolMissing, missingHarness(request.target, request.harness, unfit_)};
        }
        if (refusal_) {
            return {Outcome::Crashed, "The harness's reply can't be read: " + *refusal_};
        }
        if (!status && (inspecting_ || request.harness == HarnessKind::SolExecBench)) {
            return status.error();
        }
        if (request.harness == HarnessKind::SolExecBench) {
            return verdict_ ? *verdict_ : sol_.verdict(*status, errors_);
        }
        if (!verdict_ && !errors_.empty() && contains(errors_.front(), "is no option")) {
            return {Outcome::ToolMissing, fmt::format("The harness on {} is too old for this job. Build it "
                                                      "there again, with packaging/build-harness",
                                                      request.target.label())};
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
                                          errors_.empty() ? "" : errors_.front()},
                                         ": ")};
    }

    void log(std::string_view line) {
        if (const auto passed = limiter_.pass(line)) {
            emit_(*passed);
        }
    }

    void onLine(Channel channel, std::string_view line) {
        const bool native = plan_.request.harness == HarnessKind::Native;
        if (inspecting_) {
            inspection_.onLine(line);
        } else if (channel == Channel::Output && line.starts_with('{')) {
            native ? onEvent(line) : onTrace(line);
            return;
        } else if (!native && (verdict_ || resources_.read(line))) {
            return; // With a verdict, it only complains that it was kept from evaluating.
        } else if (channel == Channel::Errors) {
            keep(errors_, line.substr(0, 2000));
        }
        log(line);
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
        onlyBuilds_ = onlyBuilds_ || marker == "only build";
        if (const auto number = inspection_.onMarker(marker)) {
            inspecting_ = true;
            emit_(Progress{Phase::Inspecting, number});
        } else if (const auto reading =
                       marker.starts_with("gpu ") ? parseSmiLine(marker.substr(4)) : std::nullopt) {
            device_ = reading->device;
            emit_(*device_);
        } else if (marker.starts_with("version ")) {
            started_.version =
                marker.size() > 8 ? std::optional<std::string>(marker.substr(8)) : std::nullopt;
            emit_(started_);
        } else if (marker.starts_with(OwnHarness::unfit)) {
            unfit_ = marker.substr(OwnHarness::unfit.size());
            log("This machine's harness doesn't start there: " + unfit_);
        } else if (marker == "no such gpu") {
            verdict_ = {Outcome::BadInput,
                        fmt::format("There is no GPU {} among those that {} shows, which are numbered from 0",
                                    plan_.request.device, plan_.request.target.label())};
        } else if (marker == "built") {
            emit_(KernelList{resources_.kernels()});
            if (onlyBuilds_) {
                verdict_ = {Outcome::NoGpu, "Compiled, not run. sol-execbench found no GPU"};
            }
            announceNextCase();
        }
    }

    void announceNextCase() {
        if (finished_ < plan_.cases.size()) {
            emit_(Progress{Phase::Checking, plan_.cases[finished_].number});
        }
    }

    void onTrace(std::string_view line) {
        const auto result = sol_.read(line);
        if (!result) {
            return;
        }
        if (sol_.libraries() != started_.libraries) {
            started_.libraries = sol_.libraries();
            emit_(started_);
        }
        if (sol_.hardware() && !device_) {
            emit_(device_.emplace(DeviceInfo{plan_.request.device, *sol_.hardware()}));
        }
        // After its first line, a message is the harness's log of that case.
        const auto lines = split(result->message, "\n");
        std::for_each(lines.begin() + 1, lines.end(), [this](std::string_view text) { log(text); });
        emit_(*result);
        ++finished_;
        announceNextCase();
    }

    const JobPlan& plan_;
    const EventSink& emit_;
    LogLimiter limiter_{logBytes};
    bool missing_ = false;
    std::string unfit_;
    std::optional<std::string> refusal_;
    std::optional<Verdict> verdict_;
    std::vector<std::string> errors_;
    bool inspecting_ = false;

    // For sol-execbench, which prints no events.
    SolReader sol_;
    ResourceReader resources_;
    bool onlyBuilds_ = false;
    std::size_t finished_ = 0;
    Started started_{.harness = programOf(HarnessKind::SolExecBench), .timer = "cupti"};
    std::optional<DeviceInfo> device_;

    InspectionReader inspection_;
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
    } else if (const auto* list = std::get_if<KernelList>(&event)) {
        kernels = list->kernels;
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

void JobReport::end(JobEnding ending) {
    verdict = std::move(ending.verdict);
    profile = std::move(ending.profile);
    diagnostics.insert(diagnostics.begin(), ending.findings.begin(), ending.findings.end());
    findings = ending.findings.size();
    progress.reset();
}

std::string JobReport::timerText() const {
    if (!harness || harness->timer == officialTimer || !geomeanNs()) {
        return "";
    }
    return joined({fmt::format("Timed by {}, not the leaderboard's CUPTI", harness->timer),
                   harness->timerNote.value_or("")},
                  ": ");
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

JobEnding runJob(const JobPlan& plan, const EventSink& emit, const std::function<bool()>& stopped) {
    return JobRun(plan, emit).run(stopped);
}

} // namespace ks::runner
