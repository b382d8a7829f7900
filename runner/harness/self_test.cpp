#include "runner/harness/self_test.h"

#include "models/base/text.h"
#include "runner/plugin/sources.h"
#include "runner/protocol/decoding.h"
#include "runner/protocol/job_problem.h"
#include "runner/system/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace ks::runner {
namespace {

struct Expectation {
    std::string_view kernel;
    Status status;
    std::string_view words;
    bool spins = false;
};

constexpr std::string_view onAnotherStream = "on another stream";

// In the order of selftest_kernel.cu. The hang is last, as it ends the job.
constexpr std::array<Expectation, 7> expectations{
    {{"right", Status::Passed, ""},
     {"wrong", Status::IncorrectNumerical, "out of tolerance"},
     {"writes out of bounds", Status::RuntimeError, "after the end"},
     {onAnotherStream, Status::IncorrectNumerical, "timed stream"},
     {"adds to its output", Status::Passed, "only on zeroed outputs"},
     {"takes 2 ms", Status::Passed, "", true},
     {"hangs", Status::Timeout, activityOf(Phase::Checking)}}};

JobProblem selfTestProblem() {
    JobProblem problem{.operation = "selftest", .constants = {{"n", 1024}, {"spin_ns", selfTestSpinNs}}};
    const std::vector<std::string> shape{"n"};
    problem.inputs.push_back({.name = "x", .dtype = "fp32", .shape = shape, .fill = Fill()});
    problem.outputs.push_back({.name = "y", .dtype = "fp32", .shape = shape});
    for (std::int64_t way = 0; way < std::ssize(expectations); ++way) {
        problem.cases.push_back({.axes = {{"way", way}}});
    }
    return problem;
}

bool meets(const CaseResult& result, const Expectation& expected) {
    const double share = result.latencyNs.value_or(0) / selfTestSpinNs;
    return result.status == expected.status && contains(result.message, expected.words) &&
           (!expected.words.empty() || !contains(result.message, "ks_run waits")) &&
           (!expected.spins || (share > 0.97 && share < 1.03));
}

} // namespace

std::vector<SelfTestCheck> checkSelfTest(std::span<const CaseResult> results, Timer timer) {
    std::vector<SelfTestCheck> checks;
    for (auto expected : expectations) {
        // CUPTI times every stream.
        if (timer == Timer::Cupti && expected.kernel == onAnotherStream) {
            expected = {onAnotherStream, Status::Passed};
        }
        const auto result = std::ranges::find(results, std::ssize(checks) + 1, &CaseResult::number);
        if (result == results.end()) {
            checks.push_back({expected.kernel, false, "not run"});
            continue;
        }
        checks.push_back(
            {expected.kernel, meets(*result, expected),
             joined({std::string(ks::nameOf(result->status)),
                     result->latencyNs ? fmt::format("{:.1f} µs", *result->latencyNs / 1000) : "",
                     result->message})});
    }
    return checks;
}

int runSelfTest(HarnessOrder order, Platform& platform) {
    const ScratchFolder folder;
    const auto created =
        createFiles(folder.path(), {{problemFile, problemText(selfTestProblem())},
                                    {pluginHeader, std::string(pluginSource(pluginHeader))},
                                    {kernelFile, std::string(pluginSource("selftest_kernel.cu"))},
                                    {referenceFile, std::string(pluginSource("selftest_reference.cu"))}});
    if (!created) {
        throw std::runtime_error(placed(created.error()));
    }
    order.folder = folder.path();
    order.cases.clear();
    order.measuring.timeoutSeconds = std::min<std::int64_t>(order.measuring.timeoutSeconds, 20);

    std::vector<CaseResult> results;
    Timer timer = Timer::Cupti;
    const Verdict verdict = runFolder(order, platform, [&](const Event& event) {
        if (const auto* result = std::get_if<CaseResult>(&event)) {
            results.push_back(*result);
        } else if (const auto* started = std::get_if<Started>(&event)) {
            timer = *enumNamed<Timer>(timerNames, started->timer);
            if (started->timerNote) {
                fmt::print(stderr, "Timing with events: {}\n", *started->timerNote);
            }
        } else if (const auto* device = std::get_if<DeviceInfo>(&event)) {
            fmt::print(stderr, "{}. The kernel that hangs is given {} s.\n", device->label(),
                       order.measuring.timeoutSeconds);
        }
    });
    if (results.empty()) {
        fmt::print("{}\n", verdict.message);
        return exitStatusOf(verdict.outcome);
    }
    const auto checks = checkSelfTest(results, timer);
    for (const auto& check : checks) {
        fmt::print("{:<10}  {:<20}  {}\n", check.asExpected ? "ok" : "UNEXPECTED", check.kernel, check.seen);
    }
    return exitStatusOf(std::ranges::all_of(checks, &SelfTestCheck::asExpected) ? Outcome::Passed
                                                                                : Outcome::Failed);
}

} // namespace ks::runner
