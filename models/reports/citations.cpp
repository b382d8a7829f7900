#include "models/reports/citations.h"

#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/catalog/ranking.h"
#include "models/reports/display.h"
#include "models/reports/tex_text.h"

#include <fmt/format.h>

namespace ks {
namespace {

constexpr std::string_view fictionalWarning = "Fictional sample, not a measurement. ";

std::string subjectOf(const Run& run) {
    const auto& primary = run.record->primary;
    return fmt::format("{}, {}, {}, {}: {}{}", runLabel(run), run.group->title, run.group->workloadText(),
                       run.group->setupLabel,
                       primary ? fmt::format("{} ({})", formatPrimary(run), statisticText(run, *primary))
                               : "No measurement",
                       run.eligible ? "" : "; not ranked: " + joined(ineligibilityCodes(run), ", "));
}

/// The source, the run's names and the catalog that listed it.
std::string provenanceOf(const Snapshot& snapshot, const Run& run) {
    if (run.listedOnly) {
        return fmt::format("Source: {}, {} {}", attributionOf(*run.source), ordinal(run.official->rank),
                           dateText(run));
    }
    const auto& date = snapshot.catalogDate();
    return fmt::format("Source: {}. KernelIndex run {}{}",
                       run.source != nullptr ? attributionOf(*run.source) : "unknown",
                       joined({run.id().value_or(""), run.digest().text()}, ", "),
                       date && run.listing != nullptr ? ", catalog snapshot of " + date->date() : "");
}

} // namespace

std::string permalink(const Run& run) {
    if (run.listedOnly) {
        return "https://research.nvidia.com/benchmarks/sol-execbench";
    }
    return "https://kernelindex.com/runs/" + (run.id() ? percentEncoded(*run.id()) : run.digest().text());
}

std::string attributionOf(const Source& source) {
    const auto credit = source.attribution.value_or(source.name);
    return (credit.starts_with(source.name) ? credit : source.name + ": " + credit) +
           (source.license ? " (" + *source.license + ")" : "");
}

std::string citation(const Snapshot& snapshot, const Run& run, Time accessed) {
    return printable(run.fictional() ? fmt::format("{}{}.", fictionalWarning, subjectOf(run))
                                     : fmt::format("{}. {}. {} (accessed {}).", subjectOf(run),
                                                   provenanceOf(snapshot, run), permalink(run),
                                                   Instant::at(accessed).date()));
}

std::string bibtexEntry(std::string_view key, std::span<const BibtexField> fields) {
    std::string entry = fmt::format("@misc{{{}", key);
    for (const auto& field : fields) {
        entry += fmt::format(",\n  {:<12} = {{{}}}", field.name, field.tex);
    }
    return entry + "\n}";
}

std::string bibtexCitation(const Snapshot& snapshot, const Run& run, Time accessed) {
    std::vector<BibtexField> fields;
    const auto add = [&](std::string_view name, std::string tex) {
        fields.push_back({name, std::move(tex)});
    };
    // Double braces keep a team's name in one piece, and a title's capitals.
    if (run.author != nullptr) {
        add("author", "{" + texText(run.author->name) + "}");
    }
    add("title", "{" + texText(std::string(run.fictional() ? fictionalWarning : "") + subjectOf(run)) + "}");
    add("year", run.record->observedAt.text().substr(0, 4));
    if (!run.fictional()) {
        const auto date = Instant::at(accessed).date();
        add("howpublished", run.listedOnly ? "SOL-ExecBench leaderboard" : "KernelIndex");
        add("note", texText(fmt::format("{}. Accessed {}", provenanceOf(snapshot, run), date)));
        add("url", permalink(run));
        add("urldate", date);
    }
    return bibtexEntry(
        fmt::format("{}-{}", run.listedOnly ? solExecBench : "kernelindex", run.digest().brief()), fields);
}

} // namespace ks
