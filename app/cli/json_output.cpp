#include "app/cli/json_output.h"

#include "models/catalog/ranking.h"
#include "models/reports/citations.h"
#include "models/reports/distance_text.h"
#include "models/reports/sheets/library_sheets.h"
#include "models/reports/sheets/sheet_text.h"

#include <algorithm>

namespace ks::cli {
namespace {

template <class Items, class Convert>
auto listOf(const Items& items, Convert convert) {
    std::vector<decltype(convert(*items.begin()))> list;
    std::ranges::transform(items, std::back_inserter(list), convert);
    return list;
}

std::optional<JsonObject> runObject(const Run* run) {
    if (run == nullptr) {
        return std::nullopt;
    }
    JsonObject object;
    for (const auto& field : runFields()) {
        object.addRaw(field.name, fieldJson(field.get(*run)));
    }
    return object.add("attribution",
                      run->source != nullptr ? std::optional(attributionOf(*run->source)) : std::nullopt);
}

JsonObject problemObject(const Problem& problem) {
    return JsonObject()
        .add("file", problem.file)
        .add("line", problem.line)
        .add("severity", std::string_view(nameOf(problem.severity)))
        .add("message", problem.message);
}

JsonObject rowObject(const ComparisonRow& row) {
    return JsonObject()
        .add("run", runObject(row.run))
        .add("comparable", row.comparable)
        .add("differs", listOf(row.differs, [](Aspect aspect) { return nameOf(aspect); }))
        .add("ratio", row.ratio)
        .add("deltaNs", row.deltaNs)
        .add("scoreDelta", row.scoreDelta);
}

} // namespace

JsonObject importJson(const ImportReport& report) {
    JsonObject unranked;
    for (const auto& [reason, count] : report.entriesUnranked) {
        unranked.add(reason, count);
    }

    return JsonObject()
        .add("runsAdded", report.runsAdded)
        .add("runsKnown", report.runsKnown)
        .add("servingRunsAdded", report.servingRunsAdded)
        .add("rankingsRead", report.rankingsRead)
        .add("definitionsAdded", report.definitionsAdded())
        .add("trialsAdded", report.trials.added)
        .add("trialsGrown", report.trials.grown)
        .add("trialsKnown", report.trials.known)
        .add("trials", report.trials.ids)
        .add("entriesUnranked", unranked)
        .add("entriesWaiting", report.entriesWaiting)
        .add("notesAdded", report.notesAdded)
        .add("notesKnown", report.notesKnown)
        .add("rejected", report.rejected)
        .add("skipped", report.skipped)
        .add("problems", listOf(report.problems, problemObject));
}

std::string validationJson(bool valid, std::span<const Problem> problems) {
    return JsonObject().add("valid", valid).add("problems", listOf(problems, problemObject)).text();
}

std::string verificationJson(const Verification& verification) {
    return JsonObject()
        .add("checked", verification.checked)
        .add("servingChecked", verification.servingChecked)
        .add("failed", std::int64_t{std::ssize(verification.failed)})
        .add("failedDigests", verification.failed)
        .text();
}

std::string runJson(const Snapshot& snapshot, const Run& run, const RunManifests& manifests,
                    const Distance& distance, std::vector<Note> notes) {
    return runObject(&run)
        ->add("ineligible", ineligibilityCodes(run))
        .add("citation", citation(snapshot, run, currentTime()))
        .addRaw("limit", limitJson(distance))
        .addRaw("manifest", manifests.bundleJson())
        .addRaw("notes", sheetText(notesSheet(snapshot, std::move(notes)), SheetFormat::Json))
        .text();
}

std::string comparisonJson(const Comparison& comparison) {
    return JsonObject()
        .add("baseline", runObject(comparison.baseline))
        .add("leaderMissing", comparison.leaderMissing)
        .add("related", listOf(comparison.related, [](const Group* group) { return group->key(); }))
        .add("rows", listOf(comparison.rows, rowObject))
        .text();
}

} // namespace ks::cli
