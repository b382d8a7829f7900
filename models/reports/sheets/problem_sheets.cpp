#include "models/reports/sheets/problem_sheets.h"

#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/reports/display.h"
#include "models/reports/problem_text.h"
#include "models/reports/sheets/distance_columns.h"
#include "models/reports/sheets/parameter_columns.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

using namespace field_types;
using Column = DistanceColumn;

std::string problemsNote(std::span<const Headroom> problems) {
    const auto lacking = std::ranges::count_if(problems, &Headroom::lacksBounds);
    return joined(
        {"Room is at most by how much #1's time could be divided, going by the larger of the "
         "official bound and "
         "our estimated floor. Contests come first. A problem of single cases is listed by its slowest.",
         lacking > 0 ? fmt::format("The library lacks the bounds of {}, which refreshing brings.",
                                   counted(lacking, "problem"))
                     : ""},
        " ");
}

} // namespace

Sheet problemsSheet(std::vector<Headroom> problems) {
    const auto note = problemsNote(problems);
    const auto rows = std::make_shared<const std::vector<Headroom>>(std::move(problems));
    std::vector<const Headroom*> pointers;
    std::ranges::transform(*rows, std::back_inserter(pointers), [](const Headroom& row) { return &row; });
    const auto ofGroup = [](auto get) {
        return [get](const Headroom* row) {
            return row->group != nullptr ? fieldValue(std::invoke(get, *row->group)) : FieldValue();
        };
    };
    return SheetOf("Problems", std::move(pointers))
        .about([](const Headroom* row) { return row->group != nullptr ? row->group->runs.front() : nullptr; })
        .add("operation", "Problem", Text, &Headroom::name)
        .add("level", "Level", Text, &Headroom::level)
        .add("family", "Family", Text, &Headroom::family)
        .add("group", "", Hash, ofGroup(&Group::key))
        .add("gpu", "", Text, ofGroup(gpuOf))
        .add("", "GPU", Text,
             ofGroup([](const Group& group) { return shortGpuName(gpuOf(group).value_or("")); }))
        .add("entrants", "Entrants", Count, &Headroom::entrants, "The authors who rank in its main group")
        .shownAs([](const Headroom* row) {
            return row->entrants ? groupedDigits(*row->entrants) + (row->group->partial ? " known" : "")
                                 : std::string(missingValue);
        })
        .add("partial", "", Flag, ofGroup(&Group::partial))
        .add("leader", "", Hash, ofGroup(&Group::leader))
        .add("latencyNs", "#1", Nanoseconds, [](const Headroom* row) { return row->distance.timeNs; })
        .add("bestSolScore", "Best SOL", Score,
             ofGroup([](const Group& group) { return figureValue(group.scoreLeader, RankBy::Score); }))
        .with(distanceColumns({Column::OverBound, Column::OverFloor},
                              [rows](std::size_t item) -> const Distance& { return (*rows)[item].distance; }))
        .add("room", "Room", Ratio, &Headroom::room,
             "Not known where a part of the work isn't, and none where launches take the time")
        .with(distanceColumns({Column::LimitedBy},
                              [rows](std::size_t item) -> const Distance& { return (*rows)[item].distance; }))
        .done(note, "The search selects no problem.");
}

Sheet problemCasesSheet(const ProblemFactsPtr& facts) {
    const auto distanceAt = [facts](std::size_t item) -> const Distance& {
        return facts->cases[item].distance;
    };
    const Group* main = facts->headroom.group;
    auto sheet =
        SheetOf("Cases of " + facts->headroom.name, facts->cases)
            .about(&ProblemCase::best)
            .creditedTo([main](const ProblemCase& item) {
                static const Source board = unlistedSource(std::string(solExecBench), nullptr);
                const Source* source = main != nullptr ? main->source : item.baselineNs ? &board : nullptr;
                return source != nullptr ? std::vector{source} : std::vector<const Source*>();
            })
            .add("case", "Case", Text, [](const ProblemCase& item) { return describeAxes(item.axes); })
            .with(distanceColumns({Column::Bytes, Column::Flops, Column::Floor, Column::Bound}, distanceAt))
            .add("baselineNs", "Baseline", Nanoseconds, &ProblemCase::baselineNs,
                 "The leaderboard's, which scores 0.5")
            .add("bestRun", "", Hash, &ProblemCase::best)
            .add("bestNs", "#1", Nanoseconds, [](const ProblemCase& item) { return item.distance.timeNs; })
            .with(distanceColumns({Column::Share, Column::LimitedBy}, distanceAt))
            .done(methodLine(*facts),
                  "The library knows none of its cases. Import its folder, with workload.jsonl.");
    const auto parameters = std::make_shared<std::vector<Parameters>>();
    for (const auto& item : facts->cases) {
        parameters->push_back(parametersOf(item.axes));
    }
    spreadParameters(sheet,
                     [parameters](std::size_t item) -> const Parameters& { return (*parameters)[item]; });
    sheet.hideEmptyColumns();
    return sheet;
}

Sheet problemGroupsSheet(const ProblemFactsPtr& facts) {
    const auto ofGroup = [](auto get) {
        return [get](const GroupDistance& row) { return std::invoke(get, *row.group); };
    };
    auto sheet =
        SheetOf("Groups of " + facts->headroom.name, facts->groups)
            .about([](const GroupDistance& row) { return row.group->runs.front(); })
            .add("group", "Group", Hash, ofGroup(&Group::key))
            .add("setup", "Setup", Text, ofGroup(&Group::setupLabel))
            .add("workload", "Workload", Text,
                 [facts](const GroupDistance& row) {
                     const Workload* workload = row.group->workload;
                     return workload == nullptr ? row.group->workloadText()
                            : workload->isSuite
                                ? counted(static_cast<std::int64_t>(workload->cases.size()), "case")
                                : describeAxes(facts->model.variable(workload->cases.front()));
                 })
            .add("source", "Source", Text, ofGroup([](const Group& group) {
                     return group.source != nullptr ? std::optional(group.source->name) : std::nullopt;
                 }))
            .add("runs", "Runs", Count, ofGroup([](const Group& group) { return group.runs.size(); }))
            .add("partial", "", Flag, ofGroup(&Group::partial))
            .add("leader", "", Hash, ofGroup(&Group::leader))
            .add("leaderAuthor", "#1", Text,
                 ofGroup([](const Group& group) { return authorOf(group.leader); }))
            .add("latencyNs", "Time", Nanoseconds,
                 [](const GroupDistance& row) { return row.distance.timeNs; })
            .with(distanceColumns(
                {Column::OverBound, Column::OverFloor},
                [facts](std::size_t item) -> const Distance& { return facts->groups[item].distance; }))
            .done("Runs compare only within a group.", "The library has no published run of it.");
    sheet.hideEmptyColumns();
    return sheet;
}

Sheet tensorsSheet(const ProblemFacts& facts) {
    struct Row {
        std::string kind;
        std::string name;
        std::optional<std::string> dtype;
        std::string size;
    };
    const OperationForm& operation = facts.model.operation();
    std::vector<Row> rows;
    rows.reserve(operation.tensors.size() + operation.constants.size() + operation.derived.size());
    for (const auto& tensor : operation.tensors) {
        rows.push_back({tensor.isOutput ? "out" : "in", tensor.name, tensor.dtype,
                        '[' + joined(tensor.shape, ", ") + ']'});
    }
    for (const auto& axis : operation.constants) {
        rows.push_back({"axis", axis.name, std::nullopt, std::to_string(axis.value)});
    }
    for (const auto& axis : operation.derived) {
        rows.push_back({"axis", axis.name, std::nullopt, axis.expression});
    }
    return SheetOf("Tensors of " + facts.headroom.name, std::move(rows))
        .add("kind", "Kind", Text, &Row::kind)
        .add("name", "Name", Text, &Row::name)
        .add("dtype", "Type", Text, &Row::dtype)
        .add("size", "Size", Text, &Row::size)
        .done("", "The library doesn't know its tensors. Import the catalog, or the problem's folder.");
}

Sheet peaksSheet(const std::vector<GpuPeaks>& own) {
    using Row = std::pair<GpuPeaks, bool>;
    std::vector<Row> rows;
    rows.reserve(own.size() + builtInPeaks().size());
    for (const auto& peaks : own) {
        rows.emplace_back(peaks, true);
    }
    for (const auto& peaks : builtInPeaks()) {
        if (peaksOf(peaks.name, own) == &peaks) {
            rows.emplace_back(peaks, false);
        }
    }
    SheetOf sheet("GPUs", std::move(rows));
    sheet.add("gpu", "GPU", Text, [](const Row& row) { return row.first.name; })
        .add("gigabytesPerSecond", "GB/s", Number,
             [](const Row& row) { return row.first.gigabytesPerSecond; });
    for (std::size_t i = 0; i < precisionNames.size(); ++i) {
        const std::string name(precisionNames[i]);
        sheet.add(
            name, name, Number, [i](const Row& row) { return row.first.teraflops[i]; }, "Dense TFLOP/s");
    }
    return sheet
        .add(
            "cacheMiB", "Cache MiB", Number, [](const Row& row) { return row.first.cacheMebibytes; },
            "The last level before its memory")
        .add("sms", "SMs", Count, [](const Row& row) { return row.first.multiprocessors; })
        .add("own", "Yours", Flag, &Row::second)
        .done("Peaks are dense TFLOP/s, and bf16 stands for fp16 too.");
}

} // namespace ks
