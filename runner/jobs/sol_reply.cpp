#include "runner/jobs/sol_reply.h"

#include "models/base/text.h"
#include "models/formats/read_trials.h"
#include "models/reports/display.h"
#include "runner/protocol/decoding.h"
#include "runner/protocol/diagnostics.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks::runner {
namespace {

/// A line with the cause, and then the harness's log, which starts with a remark on the clocks.
std::string failureOf(const TrialCase& traced) {
    const auto log = trimmed(traced.log);
    const auto lines = split(log, "\n");
    const auto telling = std::ranges::find_if(
        lines, [](std::string_view line) { return !line.starts_with("Clocks locked:"); });
    std::string cause = telling != lines.end() ? std::string(*telling) : "";
    if (traced.outputNotFinite) {
        cause = "NaN or infinity in the output";
    } else if (traced.status == Status::IncorrectNumerical && traced.valueOf(quantities::maxAbsoluteError)) {
        cause = fmt::format("the largest error is {:.4g}", *traced.valueOf(quantities::maxAbsoluteError));
    }
    const bool speaksForItself =
        traced.status == Status::IncorrectNumerical || traced.status == Status::RuntimeError;
    const auto first =
        speaksForItself && !cause.empty() ? cause : joined({statusText(traced.status), cause}, ": ");
    return log.starts_with(first) ? std::string(log) : joined({first, std::string(log)}, "\n");
}

CaseResult resultOf(const PlannedCase& item, const TrialCase& traced) {
    CaseResult result{item.number, item.axes, traced.status};
    // Beside a NaN or an infinity it reports errors of 0, which were never measured.
    if (!traced.outputNotFinite) {
        result.maxAbsoluteError = traced.valueOf(quantities::maxAbsoluteError);
        result.maxRelativeError = traced.valueOf(quantities::maxRelativeError);
    }
    if (traced.passed()) {
        result.latencyNs = traced.medianNs;
    } else if (traced.status == Status::Passed) {
        result.status = Status::IncompleteEvidence;
        result.message = "it passed, but with no time above zero";
    } else {
        result.message = failureOf(traced);
    }
    return result;
}

/// The last line that names a Python exception, else the last line.
std::string lastException(const std::vector<std::string>& lines) {
    const auto found = std::find_if(lines.rbegin(), lines.rend(), [](const std::string& line) {
        const auto name = line.substr(0, line.find(':'));
        return name != line && !contains(name, " ") &&
               (name.ends_with("Error") || name.ends_with("Exception") || name.ends_with("Expired"));
    });
    if (found == lines.rend()) {
        return lines.empty() ? "it printed nothing" : lines.back();
    }
    // Pydantic puts the field and its fault on the next two lines.
    const auto more =
        contains(*found, "ValidationError") ? std::min<std::ptrdiff_t>(2, found - lines.rbegin()) : 0;
    return joined({found.base() - 1, found.base() + more}, " ");
}

std::optional<std::string> firstCompilerError(const std::vector<std::string>& lines) {
    for (auto line = lines.begin(); line != lines.end(); ++line) {
        if (auto error = errorIn(*line)) {
            // On a narrow terminal it wraps long lines, after a space.
            const bool wrapped = line->ends_with(' ') && line + 1 != lines.end();
            const auto folder = error->find("/sol_execbench_");
            return error->substr(folder == std::string::npos ? 0 : error->find('/', folder + 1) + 1) +
                   (wrapped ? " " + *(line + 1) : "");
        }
    }
    return std::nullopt;
}

Verdict verdictWithoutTraces(const SolReply& reply) {
    const auto said = [&](std::string_view words) {
        return std::ranges::any_of(reply.errors,
                                   [&](const std::string& line) { return line.starts_with(words); });
    };
    const auto last = lastException(reply.errors);
    if (contains(last, "TimeoutExpired")) {
        const auto at = last.find("timed out");
        return {Outcome::TimedOut,
                fmt::format("{} {}", contains(last, "build_ext") ? "Compiling" : "The evaluation",
                            at == std::string::npos ? "timed out" : last.substr(at))};
    }
    if (said("Compilation failed")) {
        return {Outcome::CompileError,
                "The solution doesn't compile: " + firstCompilerError(reply.errors).value_or(last)};
    }
    if (last.starts_with("SyntaxError") || last.starts_with("IndentationError")) {
        return {Outcome::CompileError, "The solution doesn't compile: " + last};
    }
    if (last.starts_with("ModuleNotFoundError") || last.starts_with("ImportError")) {
        return {
            Outcome::ToolMissing,
            fmt::format("sol-execbench's Python lacks a package: {}. Install it in that environment", last)};
    }
    if (contains(last, "no NVIDIA driver") || contains(last, "No CUDA GPUs")) {
        return {Outcome::NoGpu, "sol-execbench found no GPU: " + last};
    }
    if (contains(last, "MarkupError")) {
        return {
            Outcome::Crashed,
            fmt::format(
                "{} failed, and sol-execbench crashed on square brackets in the log that would say why ({})",
                said("Evaluation failed") ? "The evaluation" : "The job", last)};
    }
    if (contains(last, "BenchmarkConfig")) {
        return {Outcome::BadInput, "This release of sol-execbench refuses the configuration: " + last};
    }
    if (said("Workloads: 0")) {
        return {Outcome::BadInput, "sol-execbench was given no workloads"};
    }
    if (reply.status == 2 || contains(last, "ValidationError")) {
        return {Outcome::BadInput, "sol-execbench refused its input: " + last};
    }
    return {Outcome::Crashed,
            fmt::format("sol-execbench exited with status {} and no results: {}", reply.status, last)};
}

} // namespace

SolReading readSolReply(const SolReply& reply, std::span<const PlannedCase> asked) {
    SolReading reading;
    const TrialReading traced = readTrials(Input::text("sol-execbench's output", joined(reply.output, "\n")));
    for (const auto& item : asked) {
        for (const auto& trial : traced.trials) {
            const auto found = std::ranges::find(trial.cases, item.uuid, &TrialCase::uuid);
            if (found != trial.cases.end()) {
                reading.results.push_back(resultOf(item, *found));
                reading.hardware = trial.gpu;
                for (const auto& [name, version] : trial.libraries) {
                    reading.libraries[name] = version;
                }
                break;
            }
        }
    }
    if (!reply.output.empty() && reading.results.empty() && !traced.problems.empty()) {
        reading.verdict = {Outcome::Crashed, placed(traced.problems.front())};
    } else if (reading.results.empty()) {
        reading.verdict = verdictWithoutTraces(reply);
    } else if (reading.results.size() < asked.size()) {
        // It may exit with 0 all the same.
        const auto missing = std::ranges::find_if(asked, [&](const PlannedCase& item) {
            return std::ranges::count(reading.results, item.number, &CaseResult::number) == 0;
        });
        reading.verdict = {
            Outcome::Crashed,
            fmt::format("sol-execbench reported only {} of {}: it crashed, probably in case {} ({})",
                        reading.results.size(), counted(std::ssize(asked), "case"), missing->number,
                        describeAxes(missing->axes))};
    } else if (std::ranges::any_of(reading.results, [](const CaseResult& result) {
                   return contains(result.message, "Expected a cuda device");
               })) {
        reading.verdict = {
            Outcome::NoGpu,
            "Nothing was timed: sol-execbench found no GPU, and checked the outputs on the CPU"};
    } else {
        reading.verdict = verdictOn(reading.results);
    }
    return reading;
}

} // namespace ks::runner
