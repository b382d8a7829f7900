#include "models/reports/run_report.h"

#include "models/base/canonical_json.h"
#include "models/base/text.h"
#include "models/catalog/digest_checks.h"
#include "models/catalog/names.h"
#include "models/catalog/ranking.h"
#include "models/reports/citations.h"
#include "models/reports/display.h"
#include "models/reports/distance_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

using Style = ReportRow::Style;
using Text = std::optional<std::string>;

void add(ReportSection& section, std::string label, const Text& value, Style style = Style::Text) {
    if (value && !value->empty()) {
        section.rows.push_back(
            {std::move(label), *value, value->starts_with("https://") ? Style::Address : style});
    }
}

void addSpec(ReportSection& section, const std::optional<StoredManifest>& manifest,
             std::string_view under = "") {
    for (const auto& value : manifest ? std::span(manifest->values) : std::span<const SpecValue>()) {
        if (value.path.starts_with(under)) {
            add(section, specLabel(value.path.substr(under.size())), value.text);
        }
    }
}

Text fromPage(const Run& run, Text RunPage::*field) {
    return run.page != nullptr ? run.page->*field : std::nullopt;
}

std::string describe(const Argument& argument) {
    const auto shape = argument.shape.empty() ? "scalar" : "[" + joined(argument.shape, ", ") + "]";
    return joined({argument.dtype, shape, argument.layout.value_or(""),
                   argument.value ? "= " + canonicalNumber(*argument.value) : ""},
                  " ");
}

ReportSection identity(const Run& run, const RunManifests& manifests) {
    ReportSection section{"Identity"};
    add(section, "implementation", implementationName(run));
    add(section, "role", roleOf(run));
    add(section, "project", run.author != nullptr ? run.author->name : "unknown");
    add(section, "project kind", run.author != nullptr ? run.author->kind : std::nullopt);
    add(section, "revision",
        run.implementation != nullptr ? run.implementation->revision.copy()
                                      : fromPage(run, &RunPage::revision));
    add(section, "operation", run.group->operation);
    add(section, "workload", run.group->workloadText());
    add(section, "setup", run.group->setupLabel);
    add(section, "comparison key", run.group->key(), Style::Digest);
    add(section, "source", run.source != nullptr ? run.source->name : "unknown");
    add(section, "external id", run.record->externalId);
    add(section, "run id", run.id());
    if (run.listedOnly) {
        section.note =
            "It is known only as a row of the official ranking, which has no manifest, digest or date.";
    } else {
        add(section, "digest", run.digest().text(), Style::Digest);
        add(section, "integrity", digestSummary(checkDigests(run, manifests)));
    }
    add(section, "evidence", std::string(nameOf(run.evidence)));
    if (run.group->provisional && !run.listedOnly) {
        section.note = "The key is provisional until the workload's manifest is imported.";
    }
    return section;
}

ReportSection correctness(const Run& run, const RunManifests& manifests) {
    ReportSection section{"Correctness"};
    addSpec(section, manifests.run, "correctness.");
    if (section.rows.empty() && run.record->status == Status::Passed) {
        section.note = "The source marked it passed, and published no errors or tolerances with the run.";
    } else {
        add(section, "result", statusText(run.record->status));
    }
    return section;
}

ReportSection workload(const RunManifests& manifests) {
    ReportSection section{"Workload"};
    const auto* spec = specOf<WorkloadSpec>(manifests.workload);
    if (spec == nullptr) {
        section.note =
            "The workload's manifest is not in the library. A run page leaves it out, and the catalog "
            "that lists the run has it.";
        return section;
    }
    if (spec->summary.isSuite) {
        add(section, "cases", spec->summary.label());
    } else {
        for (const auto& axis : spec->summary.cases.front()) {
            add(section, axis.name, std::to_string(axis.value));
        }
    }
    for (const auto& argument : spec->arguments) {
        add(section, argument.name, describe(argument));
    }
    addSpec(section, manifests.workload, "correctness.");
    return section;
}

std::string recordText(const Run& run) {
    const auto history = recordHistory(*run.group);
    const auto held = std::ranges::find(history, &run);
    if (held == history.end() || run.group->ranked < 2) {
        return "";
    }
    const auto since = run.record->observedAt.date();
    return (held + 1 == history.end()
                ? (run.rank == 1 ? "held since " + since
                                 : "held from " + since + " until an entry without a date")
                : fmt::format("held from {} to {}", since, held[1]->record->observedAt.date())) +
           (run.group->partial ? ", among known runs" : "");
}

ReportSection measurements(const Run& run, const RunManifests& manifests) {
    ReportSection section{"Measurements"};
    if (const auto* spec = specOf<RunSpec>(manifests.run)) {
        for (const auto& measurement : spec->measurements) {
            add(section, joined({measurement.metric, statisticText(run, measurement)}),
                joined({formatMeasurement(measurement),
                        measurement.samples ? fmt::format("n={}", *measurement.samples) : ""}));
        }
    }
    if (run.listedOnly) {
        add(section, "latency · geometric mean", formatPrimary(run));
    }
    if (const auto& interval = run.record->confidence95Ns) {
        add(section, "95% interval", formatDuration(interval->low) + " to " + formatDuration(interval->high));
    }
    add(section, "group record", recordText(run));
    add(section, "bound",
        run.boundCheck == BoundCheck::Passed ? ""
        : run.boundCheck == BoundCheck::Below
            ? "It is faster than the problem's smallest bound. Bounds are estimates, so it keeps its rank."
            : "It takes under a tenth of the problem's smallest bound, so it is not ranked.");
    constexpr std::string_view metrics = "sourceNative.metrics.";
    for (const auto& value :
         manifests.run ? std::span(manifests.run->values) : std::span<const SpecValue>()) {
        if (value.path.starts_with(metrics)) {
            add(section, value.path.substr(metrics.size()), value.text);
        }
    }
    if (section.rows.empty()) {
        section.note = "No measurement was published with this run.";
    } else if (run.record->solScore) {
        section.note = "A SOL score of 0.5 is as fast as the scoring baseline, and 1 is the hardware bound; "
                       "it is not a percentage of peak. "
                       "The score is the arithmetic mean of the cases' scores and the latency is the "
                       "geometric mean of their times, so the two can rank runs differently.";
    }
    return section;
}

ReportSection wholeSpec(std::string title, const std::optional<StoredManifest>& manifest) {
    ReportSection section{std::move(title)};
    addSpec(section, manifest);
    if (!manifest) {
        section.note = "Its manifest is not in the library. Open the run's page or bundle, which has it.";
    }
    return section;
}

ReportSection artifacts(const RunManifests& manifests) {
    ReportSection section{"Artifacts"};
    const auto addArtifact = [&](const Artifact& artifact) {
        add(section, artifact.role, artifact.digest.text(), Style::Digest);
        // The site's own artifacts are addressed by that same digest.
        if (artifact.location && !artifact.location->ends_with(artifact.digest.hex())) {
            add(section, artifact.role + " file",
                joined({*artifact.location, artifact.sizeBytes ? counted(*artifact.sizeBytes, "byte") : ""}));
        }
    };
    if (const auto* run = specOf<RunSpec>(manifests.run)) {
        std::ranges::for_each(run->artifacts, addArtifact);
    }
    if (const auto* implementation = specOf<ImplementationSpec>(manifests.implementation)) {
        if (implementation->source) {
            addArtifact(*implementation->source);
        }
        for (const auto& link : implementation->links) {
            add(section, "published at", link);
        }
        add(section, "repository", implementation->repository);
        add(section, "code licence", implementation->summary.license);
        if (!section.rows.empty()) {
            add(section, "language", implementation->summary.language);
        }
    }
    if (section.rows.empty()) {
        section.note = "None were published with this run.";
    }
    return section;
}

ReportSection replications(const Run& run, std::span<const Note> notes) {
    ReportSection section{std::string(notesTitle)};
    if (const auto* listing = run.listing) {
        add(section, "replications",
            listing->review->replications > 0 ? fmt::format("{} independent", listing->review->replications)
                                              : "");
        add(section, "rerun", listing->review->rerunByKernelIndex ? "by KernelIndex" : "");
        add(section, "retracted", retractionText(*listing->review));
        add(section, "supersedes", listing->review->supersedesId);
    }
    for (const auto& note : notes) {
        section.rows.push_back(
            {joined({titleOf(note.kind), note.createdAt.date()}),
             joined({note.measuredNs
                         ? "Measured " + formatDuration(static_cast<double>(*note.measuredNs)) + "."
                         : "",
                     note.text, note.author ? "— " + *note.author : ""},
                    " "),
             Style::Prose, note.id});
        add(section, "link", note.link);
    }
    section.note = section.rows.empty() ? "None are recorded."
                   : notes.empty()      ? ""
                                        : "Notes don't change a run's evidence level.";
    return section;
}

ReportSection publication(const Run& run) {
    ReportSection section{std::string(publicationTitle)};
    const bool listed = run.listing != nullptr && run.listing->publishedAt;
    add(section, "published",
        listed ? run.listing->publishedAt.value_or(Instant()).date() : fromPage(run, &RunPage::publishedOn));
    if (const OfficialRanking* ranking = run.group->ranking; ranking != nullptr && run.official != nullptr) {
        add(section, "official rank",
            fmt::format("{} on {}", ordinal(run.official->rank), ranking->obtainedAt.date()));
    }
    if (const auto* source = run.source) {
        add(section, "attribution", source->attribution.value_or(source->name));
        add(section, "licence", source->license.value_or("none stated in the library"));
        add(section, "data", source->url);
        section.note = source->terms.value_or("");
    }
    if (!run.fictional() && (run.listing != nullptr || run.page != nullptr)) {
        add(section, "permalink", permalink(run));
    }
    if (section.rows.empty()) {
        section.note = "The library knows of no publication of this run.";
    }
    return section;
}

/// Axes that every case shares are listed once.
ReportSection cases(const WorkloadSpec& suite) {
    ReportSection section{"Cases"};
    const auto all = suite.summary.cases.all();
    Axes shared = all.size() > 1 ? all.front() : Axes();
    for (const auto& axes : all) {
        std::erase_if(shared, [&](const AxisValue& axis) { return std::ranges::count(axes, axis) == 0; });
    }
    add(section, "all cases", describeAxes(shared));
    int number = 0;
    for (auto axes : all) {
        std::erase_if(axes, [&](const AxisValue& axis) { return std::ranges::count(shared, axis) > 0; });
        add(section, fmt::format("case {}", ++number), axes.empty() ? "no other axes" : describeAxes(axes));
    }
    return section;
}

ReportSection operation(const Run& run, const Manifest& manifest, const OperationSpec& spec) {
    ReportSection section{.title = "Operation", .note = manifest.description.value_or("")};
    add(section, "family", joined(familiesOf(*run.group), ", formerly "));
    if (const auto* listing = run.group->operationListing) {
        add(section, "slug", listing->slug);
        auto aliases = listing->aliases;
        std::erase(aliases, run.group->operation.value_or(""));
        add(section, "also called", joined(aliases, ", "));
        add(section, "tags", joined(listing->tags, ", "));
    }
    for (const auto& input : spec.inputs) {
        add(section, "in: " + input.name, describe(input));
    }
    for (const auto& output : spec.outputs) {
        add(section, "out: " + output.name, describe(output));
    }
    add(section, "constants", describeAxes(spec.summary.constants));
    for (const auto& axis : spec.summary.derived) {
        add(section, axis.name, "= " + axis.expression);
    }
    return section;
}

} // namespace

std::vector<ReportSection> reportOn(const Run& run, const RunManifests& manifests, const Distance& distance,
                                    std::span<const Note> notes) {
    std::vector sections{distanceSection(distance),
                         identity(run, manifests),
                         correctness(run, manifests),
                         workload(manifests),
                         measurements(run, manifests),
                         wholeSpec("Protocol", manifests.protocol),
                         wholeSpec("Environment", manifests.environment),
                         artifacts(manifests),
                         replications(run, notes),
                         publication(run)};
    if (const auto* suite = specOf<WorkloadSpec>(manifests.workload);
        suite != nullptr && suite->summary.isSuite) {
        sections.push_back(cases(*suite));
    }
    if (const auto* spec = specOf<OperationSpec>(manifests.operation)) {
        sections.push_back(operation(run, manifests.operation->decoded.value(), *spec));
    }
    return sections;
}

std::string contextLine(const Run& run, Time now) {
    return fmt::format("{} comparison · {}{}", run.group->sourceNative() ? "source-native" : "strict",
                       dateText(run), isStale(run, now) ? " · stale" : "");
}

} // namespace ks
