#include "models/reports/serving_report.h"

#include "models/base/canonical_json.h"
#include "models/base/text.h"
#include "models/reports/citations.h"
#include "models/reports/display.h"
#include "models/reports/tex_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

using Style = ReportRow::Style;

std::string amountText(const Measurement& measurement) {
    const auto digits = canonicalNumber(measurement.value);
    const auto point = std::min(digits.find('.'), digits.size());
    const auto whole = measurement.value >= 1 ? parseInteger(digits.substr(0, point)) : std::nullopt;
    return (whole ? groupedDigits(*whole) + digits.substr(point) : digits) + ' ' +
           (measurement.unit == "tokens_s" ? "tokens/s" : measurement.unit.string());
}

ReportSection resultSection(const ServingRun& run) {
    ReportSection section{"Result", {{"Benchmark", run.benchmark()}, {"Scenario", run.scenario()}}};
    for (const auto& measurement : run.record->measurements) {
        section.rows.push_back({&measurement == run.record->throughput()
                                    ? "Throughput"
                                    : joined({measurement.metric.string(), measurement.statistic.string()}),
                                amountText(measurement)});
    }
    section.rows.push_back({"Quality policy", run.record->qualityPolicy});
    for (const auto& caveat : run.record->caveats) {
        section.rows.push_back({"Caveat", caveat});
    }
    return section;
}

ReportSection systemSection(const ServingRun& run) {
    ReportSection section{
        "System",
        {{"Submitter", run.record->submitter},
         {"System", run.option("system").value_or("")},
         {"Accelerators", run.cohort->hardware()},
         {"Interconnect", run.record->topology.interconnect.value_or("")},
         {"Software",
          run.option("software").value_or(run.stack != nullptr ? run.stack->version.value_or("") : "")}}};
    if (run.configuration != nullptr) {
        section.rows.push_back({"Data type", run.configuration->dtype.value_or("")});
        for (const auto& [name, value] : run.configuration->options) {
            section.rows.push_back({name, name == "system" || name == "software" ? "" : value});
        }
    }
    return section;
}

ReportSection workloadSection(const ServingRun& run) {
    ReportSection section{"Workload", {{"Model", run.model != nullptr ? run.model->name : ""}}};
    if (const auto* workload = run.workload) {
        section.rows.push_back({"Dataset", workload->dataset.value_or("")});
        section.rows.push_back(
            {"Load", joined({workload->loadGeneration, workload->streaming ? "streaming" : ""})});
        for (const auto& bound : workload->bounds) {
            section.rows.push_back(
                {"Declared bound", fmt::format("{} {} {} {} {}", bound.metric, bound.statistic,
                                               bound.strict ? "<" : "≤", bound.value, bound.unit)});
            section.note = "The bounds are limits that the run had to keep, and not measurements.";
        }
    }
    return section;
}

ReportSection publicationSection(const ServingRun& run) {
    const auto entry = run.record->entry.value_or(ServingEntry());
    const auto listing = run.manifest->listing.value_or(ServingListing());
    ReportSection section{std::string(publicationTitle),
                          {{"Round", run.record->round},
                           {"Division", joined({entry.division, entry.category})},
                           {"Entry", entry.externalId},
                           {"Observed", run.record->observedAt.date()},
                           {"Retracted", listing.retraction.value_or("")},
                           {"Run", run.digest().text(), Style::Digest},
                           {"Cohort", run.cohort->key.text(), Style::Digest}},
                          run.source != nullptr ? attributionOf(*run.source) : ""};
    for (const auto& link : run.record->links) {
        section.rows.push_back({"Published at", link, Style::Address});
    }
    return section;
}

std::string servingSubject(const ServingRun& run) {
    return fmt::format("{}, {}: {}{}", runLabel(run), run.cohort->label(), throughputText(run),
                       run.rank ? "" : "; " + lowered(standingLine(run)));
}

std::string servingProvenance(const ServingRun& run) {
    return fmt::format("Source: {}, {}. KernelIndex serving run {}",
                       run.source != nullptr ? attributionOf(*run.source) : "unknown", entryText(run),
                       run.digest().text());
}

} // namespace

std::string throughputText(const ServingRun& run) {
    const Measurement* throughput = run.record->throughput();
    return throughput != nullptr ? amountText(*throughput) : std::string(missingValue);
}

std::string standingLine(const ServingRun& run) {
    const auto ranked =
        std::ranges::count_if(run.cohort->runs, [](const ServingRun* one) { return one->rank.has_value(); });
    return run.rank ? fmt::format("Rank {} of {}", *run.rank, ranked)
                    : fmt::format("Not ranked: {}", run.exclusion().value_or(""));
}

std::string runLabel(const ServingRun& run) {
    return joined({run.record->submitter, run.option("system").value_or("")});
}

std::string entryText(const ServingRun& run) {
    const auto& entry = run.record->entry;
    return joined({run.record->round, entry ? entry->division + " division" : "",
                   entry ? "entry " + entry->externalId : ""});
}

std::vector<ReportSection> reportOn(const ServingRun& run) {
    std::vector sections{resultSection(run), systemSection(run), workloadSection(run),
                         publicationSection(run)};
    for (auto& section : sections) {
        std::erase_if(section.rows, [](const ReportRow& row) { return row.value.empty(); });
    }
    return sections;
}

std::string citation(const ServingRun& run, Time accessed) {
    const auto& links = run.record->links;
    return printable(fmt::format("{}. {}{} (accessed {}).", servingSubject(run), servingProvenance(run),
                                 links.empty() ? "" : ". " + links.front(), Instant::at(accessed).date()));
}

std::string bibtexCitation(const ServingRun& run, Time accessed) {
    const auto date = Instant::at(accessed).date();
    std::vector<BibtexField> fields{{"author", "{" + texText(run.record->submitter) + "}"},
                                    {"title", "{" + texText(servingSubject(run)) + "}"},
                                    {"year", run.record->observedAt.text().substr(0, 4)},
                                    {"note", texText(servingProvenance(run) + ". Accessed " + date)}};
    if (!run.record->links.empty()) {
        const auto address = printable(run.record->links.front());
        fields.push_back({"url", replaced(replaced(replaced(address, "\\", "%5C"), "{", "%7B"), "}", "%7D")});
        fields.push_back({"urldate", date});
    }
    return bibtexEntry("kernelindex-" + run.digest().brief(), fields);
}

} // namespace ks
