#include "models/reports/problem_text.h"

#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/reports/display.h"
#include "models/reports/distance_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

/// "Of its 16 cases, 12 are memory-bound and 4 are too small to fill the GPU." Empty if they are all alike.
std::string tallyOf(const ProblemFacts& facts) {
    std::vector<std::string> parts;
    for (const auto kind : {Bottleneck::Memory, Bottleneck::Compute, Bottleneck::TooSmall}) {
        const auto count = std::ranges::count(
            facts.cases, kind, [](const ProblemCase& item) { return item.distance.bottleneck; });
        if (count == std::ssize(facts.cases) && kind == facts.headroom.distance.bottleneck) {
            return "";
        }
        parts.push_back(
            count == 0 ? ""
                       : fmt::format("{} {} {}", count, count == 1 ? "is" : "are", bottleneckText(kind)));
    }
    const auto text = joined(parts, ", ");
    return text.empty() ? "" : fmt::format("Of its {}, {}.", counted(std::ssize(facts.cases), "case"), text);
}

} // namespace

bool isOnLeaderboard(const ProblemFacts& facts) {
    return facts.headroom.level || (facts.headroom.group != nullptr && facts.headroom.group->boardName());
}

std::string roomLine(std::span<const Headroom> problems) {
    const auto count = counted(std::ssize(problems), "problem");
    return problems.empty() || !problems.front().room()
               ? count
               : fmt::format("{}. The most room known{} is in {}, whose #1 takes {} the limit", count,
                             problems.front().isContest() && !problems.back().isContest() ? " in a contest"
                                                                                          : "",
                             operationTitle(problems.front().name), formatRatio(*problems.front().room()));
}

std::string identityLine(const ProblemFacts& facts) {
    const Headroom& row = facts.headroom;
    return joined({row.name != operationTitle(row.name) ? row.name : "",
                   row.level ? "level " + *row.level : "", row.family.value_or(""),
                   facts.models.empty() ? "" : "from " + joined(facts.models, ", "),
                   row.group != nullptr && row.group->runs.front()->fictional() ? "fictional" : ""});
}

std::string leaderLine(const ProblemFacts& facts) {
    const Group* group = facts.headroom.group;
    if (group == nullptr || group->leader == nullptr) {
        return group == nullptr       ? "The library has no published run of it."
               : group->leaderMissing ? missingLeaderText(*group)
                                      : "No run of it can be ranked.";
    }
    const bool isCase = group->workload != nullptr && !group->workload->isSuite;
    const auto ratios = ratiosText(facts.headroom.distance);
    return fmt::format(
        "{} on {}{} is {}, at {}{}.", group->partial ? "The best known" : "#1",
        replaced(group->setupLabel, dotSeparator, ", "),
        isCase ? " for " + describeAxes(facts.model.variable(group->workload->cases.front())) : "",
        authorName(*group->leader), formatPrimary(*group->leader), ratios.empty() ? "" : ": " + ratios);
}

std::string limitLine(const ProblemFacts& facts) {
    const Distance& distance = facts.headroom.distance;
    if (facts.headroom.group == nullptr) {
        return tallyOf(facts);
    }
    return joined({explanationOf(distance), tallyOf(facts),
                   facts.headroom.lacksBounds() ? "Refresh it to get its official bounds." : ""},
                  " ");
}

std::string methodLine(const ProblemFacts& facts) {
    const WorkModel& model = facts.model;
    const auto& formula = model.formula();
    const auto peaks = facts.cases.empty() ? nullptr : facts.cases.front().distance.peaks;
    const auto roof =
        peaks && formula && model.precision() ? peaks->roofFor(*model.precision()) : std::nullopt;
    return joined(
        {model.own().bytes ? fmt::format("Bytes: {} (your formula).", *model.own().bytes)
                           : "Bytes: each tensor once.",
         formula ? fmt::format("FLOPs: {} ({}).", formula->expression, formula->kind)
                 : "FLOPs: no formula is known.",
         peaks ? fmt::format("Floors are estimates, at the {}'s {}.", peaks->name,
                             joined({formatAmount(peaks->gigabytesPerSecond, "GB/s"),
                                     roof ? fmt::format("{} in {}", formatAmount(roof->teraflops, "TFLOP/s"),
                                                        nameOf(roof->precision))
                                          : ""},
                                    " and "))
               : ""},
        " ");
}

std::string noReferenceText(const ProblemFacts& facts) {
    return fmt::format("The library has no reference of it. {} its folder, with definition.json.",
                       isOnLeaderboard(facts) ? "Refresh the problem, or import" : "Import");
}

} // namespace ks
