#include "models/serving/cohort_search.h"

#include "models/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace ks {
namespace {

using TextOf = std::string (*)(const ServingRun&);

std::string modelText(const ServingRun& run) {
    return run.benchmark() + ' ' + (run.model != nullptr ? run.model->name : "");
}

std::string hardwareText(const ServingRun& run) {
    return run.record->topology.vendor.value_or("") + ' ' + run.record->topology.accelerator;
}

std::string submitterText(const ServingRun& run) {
    return run.record->submitter;
}

constexpr auto keys = std::to_array<std::pair<std::string_view, TextOf>>({
    {"model", modelText},
    {"scenario", [](const ServingRun& run) { return run.scenario(); }},
    {"accelerator", hardwareText},
    {"gpu", hardwareText},
    {"round",
     [](const ServingRun& run) { return run.record->round + ' ' + replaced(run.record->round, "v", ""); }},
    {"submitter", submitterText},
    {"author", submitterText},
    {"system", [](const ServingRun& run) { return run.option("system").value_or(""); }},
});

std::string allText(const ServingRun& run) {
    std::string text = run.cohort->key.hex() + ' ' + run.digest().hex();
    for (const auto& key : keys) {
        text.append(" ").append(key.second(run));
    }
    return text;
}

struct CohortTerm {
    TextOf text = allText;
    std::string value;
    bool negated = false;

    bool fits(const ServingRun& run) const {
        const auto all = lowered(text(run));
        for (auto at = all.find(value); at != std::string::npos; at = all.find(value, at + 1)) {
            if (at == 0 || !(isDigit(all[at - 1]) || isLowerLetter(all[at - 1]))) {
                return !negated;
            }
        }
        return negated;
    }
};

Result<std::vector<CohortTerm>, std::string> termsOf(std::string_view query) {
    std::vector<CohortTerm> terms;
    // A quoted value then reads as one word.
    std::istringstream words(replaced(lowered(query), ":\"", ": \""));
    for (std::string word; words >> std::quoted(word);) {
        CohortTerm& term =
            terms.emplace_back(CohortTerm{.negated = word.size() > 1 && word.starts_with('-')});
        term.value = replaced(word.substr(term.negated ? 1 : 0), digestScheme, "");
        const auto colon = term.value.find(':');
        if (colon == std::string::npos) {
            continue;
        }
        const auto name = term.value.substr(0, colon);
        const auto* key = std::ranges::find_if(keys, [&](const auto& known) { return known.first == name; });
        if (key == keys.end()) {
            return fmt::format(
                "serving results have no {}. Use model:, scenario:, gpu:, round:, submitter: or system:",
                excerpt(name + ':'));
        }
        term.text = key->second;
        term.value.erase(0, colon + 1);
        if (term.value.empty()) {
            words >> std::quoted(term.value);
        }
    }
    return terms;
}

bool isNamed(const Digest& digest, std::string_view name) {
    const auto hex = replaced(lowered(trimmed(name)), digestScheme, "");
    return hex.size() >= 8 && digest.startsWith(hex);
}

} // namespace

std::string valueOf(const Cohort& cohort, Facet facet) {
    const ServingRun& run = cohort.first();
    return facet == Facet::Model         ? run.benchmark()
           : facet == Facet::Scenario    ? run.scenario()
           : facet == Facet::Accelerator ? run.record->topology.accelerator
                                         : run.record->round;
}

Result<std::vector<const Cohort*>, std::string> findCohorts(const ServingResults& results,
                                                            std::string_view query) {
    const auto terms = termsOf(query);
    if (!terms) {
        return terms.error();
    }
    std::vector<const Cohort*> found;
    for (const auto& cohort : results.cohorts()) {
        if (std::ranges::any_of(cohort.runs, [&](const ServingRun* run) {
                return std::ranges::all_of(*terms, [run](const CohortTerm& term) { return term.fits(*run); });
            })) {
            found.push_back(&cohort);
        }
    }
    return found;
}

Result<const ServingRun*, std::string> servingRunNamed(const ServingResults& results, std::string_view name) {
    std::vector<const ServingRun*> found;
    for (const auto& run : results.runs()) {
        if (isNamed(run.digest(), name) ||
            (run.manifest->listing && run.manifest->listing->id == lowered(name))) {
            found.push_back(&run);
        }
    }
    if (found.size() == 1) {
        return found.front();
    }
    return fmt::format("{} names {}. Give 8 or more hex digits of a digest", excerpt(name),
                       counted(std::ssize(found), "serving run"));
}

Result<const Cohort*, std::string> cohortNamed(const ServingResults& results, std::string_view name) {
    std::vector<const Cohort*> found;
    for (const auto& cohort : results.cohorts()) {
        if (isNamed(cohort.key, name)) {
            found.push_back(&cohort);
        }
    }
    if (const auto run = servingRunNamed(results, name); run && found.empty()) {
        return (*run)->cohort;
    }
    if (found.size() == 1) {
        return found.front();
    }
    return fmt::format("{} names {}. Give 8 or more hex digits of a key", excerpt(name),
                       counted(std::ssize(found), "cohort"));
}

} // namespace ks
