#include "runner/jobs/inspection.h"

#include "models/base/text.h"
#include "runner/jobs/sanitizer_report.h"
#include "runner/jobs/scripts.h"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <algorithm>

namespace ks::runner {
namespace {

// Without `--clock-control none`, ncu would lock the card's clocks.
constexpr std::string_view profiling =
    "--profile-from-start off --clock-control none --set full --import-source yes --launch-count 50";
// The kernels that make the inputs are the harness's or PyTorch's.
constexpr std::string_view sanitizing =
    "--xml --strip-paths no --report-api-errors no "
    "--kernel-name-exclude kns=kernelscope_own_ --kernel-name-exclude kns=2at6native";

/// A tool may take so many of a case's time-outs over one call.
constexpr std::int64_t slowdown = 3;

constexpr std::string_view functions = R"sh(find_tool() {{
    nvcc=$(command -v "${{CUDACXX:-nvcc}}")
    tool=$(command -v "$1" || command -v "${{nvcc%/*}}/$1" || command -v "${{CUDA_HOME:-/usr/local/cuda}}/bin/$1") ||
        {{ mark "lacks $1"; false; }}
}}
limited() {{ timeout --foreground -k 5 {} "$@"; }}
send() {{
    mark "inspected $1"
    [ ! -s "$2" ] || base64 -w 4096 "$2" | sed 's/^/{}data /'
}}
)sh";

constexpr std::string_view profileCommands = R"sh(if find_tool ncu; then
    number={} place={}
    mark "inspecting ncu $number"
    limited "$tool" {} --export "$job/report.ncu-rep" {}
    send $? "$job/report.ncu-rep"
fi
)sh";

// It stops at the first case with findings, as the others would repeat them.
constexpr std::string_view sanitizeCommands = R"sh(place=0
find_tool compute-sanitizer && for number in {}; do
    place=$((place + 1))
    for check in memcheck racecheck synccheck; do
        mark "inspecting $check $number"
        limited "$tool" --tool $check {} --save "$job/$check.$number.xml" {}
        ended=$?
        send $ended "$job/$check.$number.xml"
        [ $ended != 124 ] || break 2
    done
    ! grep -qs '<record>' "$job"/*.xml || break
done
)sh";

std::string decoded(const std::string& base64) {
    std::string bytes(base64.size(), '\0');
    const int length = EVP_DecodeBlock(reinterpret_cast<unsigned char*>(bytes.data()),
                                       reinterpret_cast<const unsigned char*>(base64.data()),
                                       static_cast<int>(base64.size()));
    bytes.resize(
        static_cast<std::size_t>(std::max<std::ptrdiff_t>(length - std::ranges::count(base64, '='), 0)));
    return bytes;
}

} // namespace

std::string inspectingCommands(const JobPlan& plan, std::string_view call) {
    auto commands = fmt::format(functions, slowdown * plan.request.measuring.timeoutSeconds, markerStart);
    if (const auto number = plan.request.profiledCase) {
        const auto place = std::ranges::find(plan.cases, number, &PlannedCase::number) - plan.cases.begin();
        commands += fmt::format(profileCommands, *number, place + 1, profiling, call);
    }
    if (plan.request.sanitizes) {
        std::vector<std::string> numbers(plan.cases.size());
        std::ranges::transform(plan.cases, numbers.begin(),
                               [](const PlannedCase& item) { return std::to_string(item.number); });
        commands += fmt::format(sanitizeCommands, joined(numbers, " "), sanitizing, call);
    }
    return commands;
}

std::vector<std::string> inspectingTools(const JobRequest& request) {
    std::vector<std::string> lines;
    if (request.profiledCase) {
        lines.push_back(fmt::format("ncu {} (one call of case {})", profiling, *request.profiledCase));
    }
    if (request.sanitizes) {
        lines.push_back(fmt::format(
            "compute-sanitizer --tool memcheck|racecheck|synccheck {} (one call of each case)", sanitizing));
    }
    return lines;
}

std::optional<std::int64_t> InspectionReader::onMarker(std::string_view marker) {
    const auto words = split(marker, " ");
    if (words.size() == 3 && words[0] == "inspecting") {
        return runs_.emplace_back(ToolRun{std::string(words[1]), parseInteger(words[2]).value_or(0)}).number;
    }
    if (words.size() == 2 && words[0] == "lacks") {
        lacking_.emplace_back(words[1]);
    } else if (words.size() == 2 && !runs_.empty() && words[0] == "inspected") {
        runs_.back().status = parseInteger(words[1]);
    } else if (words.size() == 2 && !runs_.empty() && words[0] == "data") {
        runs_.back().base64 += words[1];
    }
    return std::nullopt;
}

void InspectionReader::onLine(std::string_view line) {
    if (runs_.empty()) {
        return;
    }
    ToolRun& run = runs_.back();
    run.refusedCounters = run.refusedCounters || contains(line, "ERR_NVGPUCTRPERM");
    run.lines.emplace_back(trimmed(line.substr(0, 300)));
    if (run.lines.size() > 3) {
        run.lines.pop_front();
    }
}

std::string InspectionReader::ToolRun::fault() const {
    if (status == 124) {
        return fmt::format("{} was ended on case {}, after {} times the case's time-out", tool, number,
                           slowdown);
    }
    if (refusedCounters) {
        return "ncu may not read the GPU's counters (ERR_NVGPUCTRPERM). An administrator can allow it, with "
               "the "
               "nvidia module's option NVreg_RestrictProfilingToAdminUsers=0 and a restart. Docker also "
               "needs "
               "--cap-add SYS_ADMIN";
    }
    return joined(
        {fmt::format("{} {} case {}", tool, tool == "ncu" ? "wrote no report of" : "could not check", number),
         joined({lines.begin(), lines.end()}, " ")},
        ": ");
}

JobEnding InspectionReader::ending(Verdict measured) const {
    JobEnding ending{std::move(measured)};
    const auto add = [&verdict = ending.verdict](Outcome outcome, const std::string& message) {
        verdict = {verdict.outcome == Outcome::Passed ? outcome : verdict.outcome,
                   verdict.message + ". " + message};
    };
    const ToolRun* failedCheck = nullptr;
    std::int64_t checks = 0;
    for (const auto& run : runs_) {
        if (!run.status) {
            continue; // The job was ended meanwhile, and its verdict says so.
        }
        if (run.tool != "ncu") {
            const auto found = findingsIn(decoded(run.base64), plan_);
            ending.findings.insert(ending.findings.end(), found.begin(), found.end());
            failedCheck = failedCheck == nullptr && run.status != 0 ? &run : failedCheck;
            ++checks;
        } else if (run.base64.empty() || run.refusedCounters) {
            add(run.refusedCounters ? Outcome::ToolMissing : Outcome::Failed, run.fault());
        } else {
            ending.profile = decoded(run.base64);
        }
    }
    if (!ending.findings.empty()) {
        const auto worst = std::ranges::max(ending.findings, {}, &Problem::severity);
        add(worst.severity == Severity::Error ? Outcome::Failed : Outcome::Passed,
            fmt::format("compute-sanitizer has {} in case {}, such as {}{}: {}",
                        counted(std::ssize(ending.findings), "finding"), runs_.back().number,
                        std::filesystem::path(worst.file).filename().string(),
                        worst.line ? fmt::format(":{}", *worst.line) : "", worst.message));
    } else if (failedCheck != nullptr) {
        add(Outcome::Failed, failedCheck->fault());
    } else if (checks == 3 * std::ssize(plan_.cases)) {
        add(Outcome::Passed, "memcheck, racecheck and synccheck found nothing");
    }
    for (const auto& tool : lacking_) {
        add(Outcome::ToolMissing, fmt::format("{} was not found on {}. It comes with the whole CUDA Toolkit, "
                                              "or as conda-forge's {}. Put it on PATH",
                                              tool, plan_.request.target.label(),
                                              tool == "ncu" ? "nsight-compute" : "cuda-sanitizer-api"));
    }
    if (plan_.request.inspects() && runs_.empty() && lacking_.empty() &&
        ending.verdict.outcome == Outcome::Passed) {
        add(Outcome::ToolMissing,
            "Nothing was inspected: this release of sol-execbench doesn't show where it builds");
    }
    return ending;
}

} // namespace ks::runner
