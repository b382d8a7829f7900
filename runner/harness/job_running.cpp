#include "runner/harness/job_running.h"

#include "models/base/text.h"
#include "runner/harness/case_measuring.h"
#include "runner/harness/compiling.h"
#include "runner/protocol/decoding.h"
#include "runner/protocol/resolved_case.h"
#include "runner/system/files.h"
#include "runner/system/process.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace ks::runner {
namespace {

Result<JobProblem> problemIn(const std::filesystem::path& folder) {
    const auto text = readBytes(folder / problemFile);
    return text ? parseProblem(*text, problemFile) : text.error();
}

/// What keeps the chosen cases from running; empty if nothing does.
std::string leftToDo(JobProblem problem, const std::vector<std::int64_t>& numbers,
                     const std::filesystem::path& folder) {
    const auto all = std::exchange(problem.cases, {});
    for (const auto number : numbers) {
        problem.cases.push_back(all[static_cast<std::size_t>(number - 1)]);
    }
    std::vector<std::string> parts;
    for (const auto* source : {kernelFile, referenceFile}) {
        const auto text = readBytes(folder / source);
        if (const auto line = text ? unwrittenLine(*text) : std::nullopt) {
            parts.push_back(fmt::format("{} is not written yet (line {})", source, *line));
        }
    }
    if (const auto questions = openQuestions(problem); !questions.empty()) {
        parts.push_back(fmt::format("In {}, {}", problemFile, joined(questions, "; ")));
    }
    return joined(parts, ". ");
}

Command commandFor(const CaseOrder& order, const std::filesystem::path& folder) {
    Command command{{thisProgram(), "case", order.built, fmt::format("--cases={}", order.number),
                     fmt::format("--device={}", order.device.index),
                     fmt::format("--timer={}", timerOptions.at(static_cast<std::size_t>(*order.timer)))},
                    folder};
    if (order.device.pciBusId) {
        command.arguments.push_back("--bus=" + *order.device.pciBusId);
    }
    for (const auto& option : measuringOptions) {
        command.arguments.push_back(fmt::format("--{}={}", option.name, order.measuring.*option.member));
    }
    return command;
}

/// Adds the case's result, if it has one. Returns a verdict if the job ends here.
std::optional<Verdict> runInChild(const CaseOrder& order, const std::filesystem::path& folder,
                                  const Axes& axes, std::vector<CaseResult>& results, const EventSink& emit) {
    std::optional<CaseResult> result;
    std::optional<Verdict> verdict;
    Phase phase = Phase::Preparing;
    LogLimiter limiter(std::size_t{64} << 10U);
    const auto onLine = [&](Channel channel, std::string_view text) {
        if (channel != Channel::Events) {
            if (const auto line = limiter.pass(text)) {
                emit(*line);
            }
            return;
        }
        const auto parsed = parseEvent(text);
        const Event* event = parsed && *parsed ? &**parsed : nullptr;
        if (const auto* progress = std::get_if<Progress>(event)) {
            phase = progress->phase;
            emit(*progress);
        } else if (const auto* measured = std::get_if<CaseResult>(event)) {
            result = *measured;
        } else if (const auto* ended = std::get_if<Verdict>(event)) {
            verdict = *ended;
        }
    };
    emit(Progress{phase, order.number});
    const Ending ending = runProcess(commandFor(order, folder),
                                     {.onLine = onLine,
                                      .stopped = Interruption::happened,
                                      .timeLimit = std::chrono::seconds(order.measuring.timeoutSeconds)});

    if (!result && !verdict && ending.how == Ending::How::Stopped) {
        return Verdict{Outcome::Cancelled, fmt::format("Cancelled during case {}", order.number)};
    }
    if (!result && !verdict) {
        const bool late = ending.how == Ending::How::TimedOut;
        const auto cause =
            fmt::format("{} {}",
                        late ? fmt::format("passed its time-out of {} s", order.measuring.timeoutSeconds)
                             : ending.described(),
                        activityOf(phase));
        result = {order.number, axes, late ? Status::Timeout : Status::RuntimeError, "it " + cause};
        verdict = {late ? Outcome::TimedOut : Outcome::Crashed,
                   fmt::format("Case {} {}", order.number, cause)};
    }
    if (result) {
        emit(results.emplace_back(*result));
    }
    return verdict;
}

Started startedWith(Timer timer, const std::optional<Compiler>& compiler) {
    return {"kernelscope-harness", KERNELSCOPE_VERSION,
            std::string(timerNames.at(static_cast<std::size_t>(timer))),
            compiler ? compiler->version : std::nullopt};
}

std::vector<std::string> kernelFlagsOf(const HarnessOrder& order) {
    std::vector<std::string> flags;
    if (!order.keptIn.empty()) {
        flags.emplace_back("-lineinfo");
    }
    for (const auto& define : order.defines) {
        flags.push_back("-D" + define);
    }
    return flags;
}

/// Ends the cases that can't fit in the GPU, before any other takes time.
std::vector<CaseResult> refuseTooLarge(const JobProblem& problem, const std::vector<std::int64_t>& numbers,
                                       const DeviceInfo& device) {
    std::vector<CaseResult> refused;
    for (const auto number : numbers) {
        const ProblemCase& item = problem.cases[static_cast<std::size_t>(number - 1)];
        if (const auto fault = tooLargeFor(resolveCase(problem, item)->deviceBytes(), device.memoryBytes)) {
            refused.push_back({number, item.axes, Status::ResourceExceeded, "it " + *fault});
        }
    }
    return refused;
}

Verdict runCases(const JobProblem& problem, const std::vector<std::int64_t>& numbers,
                 const HarnessOrder& order, CaseOrder next, const Compiler& compiler, const EventSink& emit) {
    auto results = refuseTooLarge(problem, numbers, next.device);
    std::ranges::for_each(results, emit);
    for (const auto number : numbers) {
        if (std::ranges::count(results, number, &CaseResult::number) > 0) {
            continue;
        }
        next.number = number;
        const Axes& axes = problem.cases[static_cast<std::size_t>(number - 1)].axes;
        auto verdict = runInChild(next, order.folder, axes, results, emit);
        // All the times of a job are by one timer.
        const bool hasTimes =
            std::ranges::any_of(results, [](const CaseResult& one) { return one.latencyNs.has_value(); });
        if (verdict && verdict->outcome == Outcome::ToolMissing && !order.timer && !hasTimes) {
            next.timer = Timer::Events;
            Started started = startedWith(Timer::Events, compiler);
            started.timerNote = verdict->message;
            emit(started);
            verdict = runInChild(next, order.folder, axes, results, emit);
        }
        if (verdict) {
            return *verdict;
        }
    }
    return verdictOn(results);
}

} // namespace

Verdict runFolder(const HarnessOrder& order, Platform& platform, const EventSink& emit) {
    const auto compiler = Compiler::find();
    emit(startedWith(order.timer.value_or(Timer::Cupti), compiler));
    const auto problem = problemIn(order.folder);
    if (!problem) {
        return {Outcome::BadInput, placed(problem.error())};
    }
    const auto numbers = parseCaseNumbers(order.cases, std::ssize(problem->cases));
    if (!numbers) {
        return {Outcome::BadInput, numbers.error()};
    }
    for (const auto* source : {kernelFile, referenceFile}) {
        if (const auto text = readBytes(order.folder / source); !text) {
            return {Outcome::BadInput, fmt::format("{} {}", source, text.error().message)};
        }
    }
    if (!compiler) {
        return {Outcome::ToolMissing,
                "nvcc was not found. Install the CUDA Toolkit, and put nvcc on PATH or name "
                "it in CUDACXX"};
    }

    const DeviceList found = platform.devices();
    const auto device = std::ranges::find(found.devices, order.device, &DeviceInfo::index);
    if (device != found.devices.end()) {
        emit(*device);
    } else if (!found.devices.empty()) {
        return {Outcome::BadInput, fmt::format("There is no GPU {}: this machine has {}, numbered from 0",
                                               order.device, found.devices.size())};
    }

    // The cases read this copy, so that editing the folder meanwhile changes nothing.
    const ScratchFolder scratch;
    const auto built = order.keptIn.empty() ? scratch.path() : order.keptIn;
    if (const auto copied = createFiles(built, {{problemFile, problemText(*problem)}}); !copied) {
        return {Outcome::Crashed, placed(copied.error())};
    }
    if (auto verdict =
            compilePlugins(*compiler,
                           {order.folder, built, found.devices.empty() ? std::nullopt : device->architecture,
                            problem->nvccFlags, order.measuring.compileTimeoutSeconds, kernelFlagsOf(order)},
                           emit)) {
        return *verdict;
    }
    const auto missing = leftToDo(*problem, *numbers, order.folder);
    if (found.devices.empty()) {
        return {Outcome::NoGpu, joined({"Compiled, not run", found.reason.value_or(""), missing}, ". ")};
    }
    if (!missing.empty()) {
        return {Outcome::BadInput, missing};
    }

    return runCases(*problem, *numbers, order,
                    {built, 0, *device, order.measuring, order.timer.value_or(Timer::Cupti)}, *compiler,
                    emit);
}

void runBuiltCase(const HarnessOrder& order, Platform& platform, const EventSink& emit) {
    const auto problem = problemIn(order.folder);
    if (!problem) {
        emit(Verdict{Outcome::BadInput, placed(problem.error())});
        return;
    }
    const auto number = parseInteger(order.cases).value_or(0);
    if (number < 1 || number > std::ssize(problem->cases)) {
        emit(Verdict{Outcome::BadInput, "Name one of the problem's cases with --cases"});
        return;
    }
    measureCase(*problem,
                {order.folder,
                 number,
                 {.index = order.device, .pciBusId = order.pciBusId},
                 order.measuring,
                 order.timer},
                platform, emit);
}

} // namespace ks::runner
