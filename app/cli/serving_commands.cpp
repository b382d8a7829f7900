// The command about LLM serving results.
#include "app/cli/serving_commands.h"
#include "app/cli/commands.h"
#include "app/cli/report_text.h"
#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/library/catalog_store.h"
#include "models/reports/serving_report.h"
#include "models/reports/sheets/serving_sheets.h"
#include "models/serving/cohort_search.h"

namespace ks::cli {
namespace {

Exit printCredited(const Invocation& invocation, Sheet sheet) {
    // Other formats credit their sources themselves.
    if (!invocation.format) {
        sheet.note = joined({sheet.note, creditLine(sourcesOf(sheet))}, " ");
    }
    return invocation.print(std::move(sheet));
}

Exit listServing(const Invocation& invocation) {
    const auto name = invocation.option("--cohort");
    if (name ? !invocation.operands.empty() : invocation.has("--across")) {
        return invocation.fail("--cohort goes without a query, and --across with --cohort", Exit::Usage);
    }
    const auto results = openServing(invocation);
    if (!results) {
        return results.error();
    }
    if (!name) {
        const auto cohorts = findCohorts(**results, joined(invocation.operands, " "));
        return cohorts ? printCredited(invocation, cohortsSheet(*results, *cohorts))
                       : invocation.fail(cohorts.error(), Exit::Usage);
    }
    const auto cohort = cohortNamed(**results, *name);
    if (!cohort) {
        return invocation.fail(cohort.error());
    }
    Sheet sheet =
        invocation.has("--across") ? acrossSheet(*results, **cohort) : cohortSheet(*results, **cohort);
    sheet.note = invocation.format ? sheet.note : sheet.title + ". " + sheet.note;
    return printCredited(invocation, std::move(sheet));
}

Exit showServingRun(const Invocation& invocation) {
    const auto results = openServing(invocation);
    if (!results) {
        return results.error();
    }
    const auto found = servingRunNamed(**results, invocation.operands.front());
    if (!found) {
        return invocation.fail(found.error());
    }
    const ServingRun& run = **found;
    const auto checks = (*results)->checkDigests(run);
    const auto now = currentTime();
    if (invocation.wantsJson()) {
        invocation.print("",
                         JsonObject()
                             .add("digest", run.digest())
                             .add("cohort", run.cohort->key)
                             .add("rank", run.rank ? std::optional<std::int64_t>(*run.rank) : std::nullopt)
                             .add("submitter", run.record->submitter)
                             .add("value", run.throughput())
                             .add("digestsMatch", !anyMismatch(checks))
                             .add("citation", citation(run, now))
                             .add("bibtex", bibtexCitation(run, now))
                             .addRaw("manifest", run.manifest->json)
                             .text());
    } else if (invocation.has("--bibtex")) {
        invocation.out() << bibtexCitation(run, now) << '\n';
    } else {
        invocation.print(runLabel(run), "");
        invocation.print(joined({standingLine(run), digestSummary(checks)}), "");
        invocation.out() << reportText(reportOn(run), invocation.terminal.width) << "\nCite\n  "
                         << citation(run, now) << '\n';
    }
    return anyMismatch(checks) ? Exit::Failed : Exit::Done;
}

} // namespace

Outcome<ServingPtr> openServing(const Invocation& invocation) {
    const auto library = invocation.openForReading();
    const auto results = library ? library->catalog().serving() : library.error();
    return results ? Outcome<ServingPtr>(*results) : invocation.report(results.error());
}

std::vector<Command> servingCommands() {
    return {
        {"serving",
         "List cohorts of LLM serving results, or rank one",
         listServing,
         {"QUERY", "Words, and terms such as model:llama2 scenario:offline gpu:b200 round:v6.0", 0, -1, true},
         Prints::List,
         {{"--cohort", "KEY", "Rank this cohort: 8 or more hex digits of its key, or of one of its runs"},
          acrossOption}},
        {"serving-run",
         "Show a serving run's detail and citation; with --json, also its manifest",
         showServingRun,
         {"RUN", "8 or more hex digits of its digest, or its UUID", 1, 1},
         Prints::Document,
         {{"--bibtex", nullptr, "Print only its citation, as BibTeX"}}},
    };
}

} // namespace ks::cli
