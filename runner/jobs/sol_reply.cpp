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

constexpr std::string_view correctOnTheCpu = "correct on the CPU, and not timed";
constexpr std::string_view notWritten = "the kernel is not written yet";
constexpr std::string_view needsAGpu = "it needs a GPU";

/// In PyTorch's words, or Triton's.
bool lacksAGpu(std::string_view log) {
    return contains(log, "no NVIDIA driver") || contains(log, "No CUDA GPUs") ||
           contains(log, "0 active drivers");
}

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
    } else if (contains(traced.log, "Timing failed: Expected a cuda device")) {
        result.status = Status::IncompleteEvidence;
        result.message = correctOnTheCpu;
    } else if (contains(traced.log, "failed: KS_NOT_WRITTEN")) {
        result.status = Status::IncompleteEvidence;
        result.message = notWritten;
    } else if (lacksAGpu(traced.log)) {
        result.status = Status::IncompleteEvidence;
        result.message = needsAGpu;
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

Verdict verdictWithoutTraces(int status, const std::vector<std::string>& errors) {
    const auto said = [&](std::string_view words) {
        return std::ranges::any_of(errors, [&](const std::string& line) { return line.starts_with(words); });
    };
    const auto last = lastException(errors);
    if (contains(last, "TimeoutExpired")) {
        const auto at = last.find("timed out");
        return {Outcome::TimedOut,
                fmt::format("{} {}", contains(last, "build_ext") ? "Compiling" : "The evaluation",
                            at == std::string::npos ? "timed out" : last.substr(at))};
    }
    if (said("Compilation failed")) {
        const auto error = firstCompilerError(errors).value_or(last);
        const auto advice = unknownArchitectureIn(error);
        return advice ? Verdict{Outcome::ToolMissing, *advice}
                      : Verdict{Outcome::CompileError, "The solution doesn't compile: " + error};
    }
    if (last.starts_with("SyntaxError") || last.starts_with("IndentationError")) {
        return {Outcome::CompileError, "The solution doesn't compile: " + last};
    }
    if (last.starts_with("ModuleNotFoundError") || last.starts_with("ImportError")) {
        return {
            Outcome::ToolMissing,
            fmt::format("sol-execbench's Python lacks a package: {}. Install it in that environment", last)};
    }
    if (lacksAGpu(last)) {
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
    if (status == 2 || contains(last, "ValidationError")) {
        return {Outcome::BadInput, "sol-execbench refused its input: " + last};
    }
    return {Outcome::Crashed,
            fmt::format("sol-execbench exited with status {} and no results: {}", status, last)};
}

} // namespace

std::optional<CaseResult> SolReader::read(std::string_view line) {
    const TrialReading traced = readTrials(Input::text("sol-execbench's output", std::string(line)));
    if (traced.trials.empty()) {
        unreadable_ = unreadable_ || traced.problems.empty() ? unreadable_ : traced.problems.front();
        return std::nullopt;
    }
    const Trial& trial = traced.trials.front();
    const auto item = std::ranges::find(asked_, trial.cases.front().uuid, &PlannedCase::uuid);
    if (item == asked_.end() || std::ranges::count(results_, item->number, &CaseResult::number) > 0) {
        return std::nullopt;
    }
    hardware_ = trial.gpu;
    for (const auto& [name, version] : trial.libraries) {
        libraries_[name] = version;
    }
    return results_.emplace_back(resultOf(*item, trial.cases.front()));
}

Verdict SolReader::verdict(int status, const std::vector<std::string>& errors) const {
    if (results_.empty()) {
        return unreadable_ ? Verdict{Outcome::Crashed, placed(*unreadable_)}
                           : verdictWithoutTraces(status, errors);
    }
    if (std::ranges::count(results_, notWritten, &CaseResult::message) > 0) {
        return {Outcome::BadInput,
                "The kernel is not written yet. Write it, and remove the line with KS_NOT_WRITTEN"};
    }
    if (std::ranges::count(results_, needsAGpu, &CaseResult::message) > 0) {
        return {Outcome::NoGpu,
                "Nothing was timed or checked: the solution needs a GPU, and sol-execbench found none"};
    }
    if (results_.size() < asked_.size()) {
        // It may exit with 0 all the same.
        const auto missing = std::ranges::find_if(asked_, [&](const PlannedCase& item) {
            return std::ranges::count(results_, item.number, &CaseResult::number) == 0;
        });
        const bool late = contains(lastException(errors), "TimeoutExpired");
        return {late ? Outcome::TimedOut : Outcome::Crashed,
                fmt::format("sol-execbench reported only {} of {}: it {} in case {} ({})", results_.size(),
                            counted(std::ssize(asked_), "case"), late ? "timed out" : "crashed, probably",
                            missing->number, describeAxes(missing->axes))};
    }
    auto checked = results_;
    for (auto& result : checked) {
        result.status = result.message == correctOnTheCpu ? Status::Passed : result.status;
    }
    const Verdict verdict = verdictOn(checked);
    return verdict.outcome == Outcome::Passed && results_.front().message == correctOnTheCpu
               ? Verdict{Outcome::NoGpu, "Nothing was timed: sol-execbench found no GPU, and checked the "
                                         "outputs on the CPU, where " +
                                             verdict.message}
               : verdict;
}

} // namespace ks::runner
