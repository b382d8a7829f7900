#include "models/reports/sheets/serving_sheets.h"

#include "models/base/text.h"
#include "models/reports/serving_report.h"

#include <algorithm>

namespace ks {
namespace {

using namespace field_types;
using RunPointer = const ServingRun*;

SheetOf<RunPointer> sheetOf(const ServingPtr& results, std::string title, std::vector<RunPointer> runs) {
    SheetOf sheet(std::move(title), std::move(runs));
    sheet.creditedTo([keptAlive = results](RunPointer run) {
        return run->source != nullptr ? std::vector{run->source} : std::vector<const Source*>();
    });
    return sheet;
}

std::vector<RunPointer> firstRunsOf(std::span<const Cohort* const> cohorts) {
    std::vector<RunPointer> runs(cohorts.size());
    std::ranges::transform(cohorts, runs.begin(), [](const Cohort* cohort) { return &cohort->first(); });
    return runs;
}

auto entryPart(std::string ServingEntry::*part) {
    return [part](RunPointer run) {
        return run->record->entry ? std::optional(*run->record->entry.*part) : std::nullopt;
    };
}

void addHardware(SheetOf<RunPointer>& sheet) {
    sheet
        .add("accelerator", "Accelerator", Text,
             [](RunPointer run) { return run->record->topology.accelerator; })
        .add(
            "accelerators", "Count", Count,
            [](RunPointer run) { return run->record->topology.accelerators(); },
            "Accelerators, on all nodes together")
        .add("nodes", "", Count, [](RunPointer run) { return run->record->topology.nodes; })
        .add("round", "Round", Text, [](RunPointer run) { return run->record->round; });
}

void addResult(SheetOf<RunPointer>& sheet) {
    sheet.add("submitter", "Submitter", Text, [](RunPointer run) { return run->record->submitter; })
        .add("value", "Throughput", Number, &ServingRun::throughput,
             "Output tokens per second, of the whole system")
        .shownAs([](RunPointer run) { return throughputText(*run); })
        .add("unit", "", Text,
             [](RunPointer run) {
                 const Measurement* measurement = run->record->throughput();
                 return measurement != nullptr ? std::optional(measurement->unit.string()) : std::nullopt;
             })
        .add("system", "System", Text, [](RunPointer run) { return run->option("system"); })
        .add("entry", "Entry", Text, entryPart(&ServingEntry::externalId))
        .add("division", "Division", Text, entryPart(&ServingEntry::division));
}

} // namespace

Sheet cohortsSheet(const ServingPtr& results, std::span<const Cohort* const> cohorts) {
    auto sheet = sheetOf(results, "Serving cohorts", firstRunsOf(cohorts));
    sheet.add("key", "Key", Hash, [](RunPointer run) { return run->cohort->key; })
        .add("model", "Model", Text, &ServingRun::benchmark)
        .add("scenario", "Scenario", Text, &ServingRun::scenario);
    addHardware(sheet);
    return sheet.add("runs", "Runs", Count, [](RunPointer run) { return run->cohort->runs.size(); })
        .add("leader", "", Hash,
             [](RunPointer run) { return run->rank ? std::optional(run->digest()) : std::nullopt; })
        .add("leaderSubmitter", "", Text,
             [](RunPointer run) { return run->rank ? std::optional(run->record->submitter) : std::nullopt; })
        .add("leaderValue", "", Number,
             [](RunPointer run) { return run->rank ? run->throughput() : std::nullopt; })
        .done("Runs compare only within a cohort.", results->runs().empty()
                                                        ? "The library has no serving results. They come "
                                                          "with the catalog, at its next import or update."
                                                        : "No cohort fits.");
}

Sheet cohortSheet(const ServingPtr& results, const Cohort& cohort) {
    auto sheet = sheetOf(results, cohort.label(), cohort.runs);
    sheet.add("digest", "Run", Hash, &ServingRun::digest).add("rank", "Rank", Count, &ServingRun::rank);
    addResult(sheet);
    return sheet.add("round", "", Text, [](RunPointer run) { return run->record->round; })
        .add("unranked", "Not ranked, as", Text, &ServingRun::exclusion)
        .with(std::mem_fn(&Sheet::hideEmptyColumns))
        .done("Ranked by output tokens per second.");
}

Sheet acrossSheet(const ServingPtr& results, const Cohort& cohort) {
    const ServingRun& first = cohort.first();
    auto sheet = sheetOf(results, joined({first.benchmark(), first.scenario(), "each cohort's best"}),
                         firstRunsOf(results->across(cohort)));
    sheet.add("key", "Key", Hash, [](RunPointer run) { return run->cohort->key; })
        .add("digest", "", Hash, &ServingRun::digest);
    addHardware(sheet);
    addResult(sheet);
    return sheet.done(std::string(notComparableAcross), "No run of this model and scenario is ranked.");
}

} // namespace ks
