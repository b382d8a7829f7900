#include "models/library/import_report.h"

#include "models/base/text.h"

#include <algorithm>

namespace ks {

void TrialCounts::count(const TrialArrival& arrival) {
    if (arrival.kind == TrialArrival::Removed) {
        ++removed;
        return;
    }
    if (arrival.isNews()) {
        ids.push_back(arrival.id);
    }
    amended += arrival.kind == TrialArrival::Amended ? 1 : 0;
    if (arrival.isNews() || added + grown == 0) {
        last = arrival.id;
    }
    ++(arrival.kind == TrialArrival::Added ? added : arrival.kind == TrialArrival::Grown ? grown : known);
}

std::int64_t ImportReport::definitionsAdded() const {
    return std::ranges::count_if(defined, [](const auto& problem) { return problem.second; });
}

std::string ImportReport::summary() const {
    std::vector<std::string> unranked;
    unranked.reserve(entriesUnranked.size());
    for (const auto& [reason, count] : entriesUnranked) {
        unranked.push_back(groupedDigits(count) + ' ' + reason);
    }
    const auto added =
        joined({runsAdded > 0 ? counted(runsAdded, "run")
                : manifestsAdded > 0 && problemsRead + rankingsRead == 0
                    ? counted(manifestsAdded, "manifest") + ", but no run"
                    : "",
                servingRunsAdded > 0 ? counted(servingRunsAdded, "serving result") : "",
                problemsRead > 0 && batch ? "the bounds of " + counted(problemsRead, "problem") : "",
                definitionsAdded() > 0 ? "the definition of " + counted(definitionsAdded(), "problem") : "",
                rankingsRead > 0 && batch ? counted(rankingsRead, "official ranking") : "",
                countsRead > 0 && problemsRead == 0 && batch
                    ? "the number of submissions to " + counted(countsRead, "problem")
                    : "",
                trials.added > 0 ? counted(trials.added, "trial") : "",
                trials.grown > 0 ? "more traces to " + counted(trials.grown, "trial") : "",
                notesAdded > 0 ? counted(notesAdded, "note") : ""},
               ", ");
    const auto known = runsKnown + notesKnown + trials.known + std::ssize(defined) - definitionsAdded();
    return joined(
        {cancelled ? "Cancelled" : "",
         "Added " + (added.empty() ? counted(0, notesKnown > 0     ? "note"
                                                : trials.known > 0 ? "trial"
                                                : !defined.empty() ? "problem"
                                                                   : "run")
                                   : added),
         known > 0 ? groupedDigits(known) + " already known" : "",
         trials.amended > 0 ? "new details on " + counted(trials.amended, "trial") : "",
         trials.removed > 0 ? "left out: " + counted(trials.removed, "trial") + " that you removed" : "",
         unranked.empty() ? "" : "not ranked: " + joined(unranked, ", "),
         entriesWaiting > 0 ? groupedDigits(entriesWaiting) + " waiting for their problem" : "",
         tables.questions.empty() ? "" : counted(std::ssize(tables.questions), "table") + " to explain",
         rejected > 0 ? groupedDigits(rejected) + " refused" : "",
         skipped > 0 ? groupedDigits(skipped) + " skipped (files of other kinds)" : ""});
}

} // namespace ks
