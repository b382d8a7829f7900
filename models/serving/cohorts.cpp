#include "models/serving/cohorts.h"

#include "models/base/text.h"
#include "models/catalog/records/stored_manifest.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

std::optional<std::string> keyBytesOf(const ServingRun& run) {
    return run.model != nullptr && run.workload != nullptr
               ? std::optional(cohortKeyBytes(*run.record, *run.model, *run.workload))
               : std::nullopt;
}

std::optional<Digest> statedKeyOf(const ServingRun& run) {
    return run.manifest->listing ? run.manifest->listing->cohortKey : std::nullopt;
}

/// Ties go 1, 1, 3.
void rank(std::vector<ServingRun*>& runs) {
    std::ranges::sort(runs, {}, [](const ServingRun* run) {
        return std::tuple(run->exclusion().has_value(), -run->throughput().value_or(0), run->digest());
    });
    for (std::size_t place = 0; place < runs.size() && !runs[place]->exclusion(); ++place) {
        const bool tied = place > 0 && runs[place]->throughput() == runs[place - 1]->throughput();
        runs[place]->rank = tied ? runs[place - 1]->rank : static_cast<int>(place + 1);
    }
}

} // namespace

std::optional<double> ServingRun::throughput() const {
    const Measurement* measurement = record->throughput();
    return measurement != nullptr ? std::optional(measurement->value) : std::nullopt;
}

std::string ServingRun::benchmark() const {
    return record->entry ? record->entry->benchmark : model != nullptr ? model->name : "unknown model";
}

std::string ServingRun::scenario() const {
    return record->entry ? record->entry->scenario : workload != nullptr ? workload->loadGeneration : "";
}

std::optional<std::string> ServingRun::option(const std::string& name) const {
    return configuration != nullptr && configuration->options.contains(name)
               ? std::optional(configuration->options.at(name))
               : std::nullopt;
}

std::optional<std::string_view> ServingRun::exclusion() const {
    const auto& listing = manifest->listing;
    if (!listing || !listing->publishedAt) {
        return "no catalog has published it";
    }
    if (listing->retraction) {
        return "it is retracted";
    }
    if (record->status != ServingStatus::Valid) {
        return record->status == ServingStatus::Invalid ? "it is invalid" : "its evidence is incomplete";
    }
    if (model == nullptr || workload == nullptr) {
        return "the library lacks its model or its workload";
    }
    return throughput() ? std::nullopt : std::optional<std::string_view>("it has no throughput");
}

std::string Cohort::hardware() const {
    const Topology& topology = first().record->topology;
    return fmt::format("{} × {}{}", topology.accelerators(), topology.accelerator,
                       topology.nodes > 1 ? fmt::format(", {} nodes", topology.nodes) : "");
}

std::string Cohort::label() const {
    return joined({first().benchmark(), first().scenario(), hardware(), first().record->round});
}

template <class Spec>
const Spec* ServingResults::find(const Digest& digest) const {
    const auto found = byDigest_.find(digest);
    return found != byDigest_.end() ? std::get_if<Spec>(&found->second->spec) : nullptr;
}

ServingResults::ServingResults(std::vector<ServingManifest> manifests, std::vector<Source> sources)
    : manifests_(std::move(manifests)), sources_(std::move(sources)) {
    for (const auto& manifest : manifests_) {
        byDigest_[manifest.digest] = &manifest;
    }
    for (const auto& manifest : manifests_) {
        const auto* record = std::get_if<ServingRecord>(&manifest.spec);
        if (record == nullptr) {
            continue;
        }
        const auto* configuration = find<ServingConfiguration>(record->configuration);
        const auto slug = manifest.listing && manifest.listing->source ? *manifest.listing->source
                          : record->entry                              ? record->entry->source
                                                                       : "";
        const auto source = std::ranges::find(sources_, slug, &Source::slug);
        runs_.push_back(
            {.manifest = &manifest,
             .record = record,
             .model = find<ServedModel>(record->model),
             .workload = find<ServingWorkload>(record->workload),
             .configuration = configuration,
             .stack = configuration != nullptr ? find<ServingStack>(configuration->stack) : nullptr,
             .source = source != sources_.end() ? &*source : nullptr});
    }
    formCohorts();
}

void ServingResults::formCohorts() {
    std::map<Digest, std::vector<ServingRun*>> members;
    for (auto& run : runs_) {
        const auto bytes = keyBytesOf(run);
        members[bytes ? Digest::of(*bytes) : statedKeyOf(run).value_or(run.digest())].push_back(&run);
    }
    for (auto& [key, runs] : members) {
        rank(runs);
        cohorts_.push_back({key, {runs.begin(), runs.end()}});
    }
    std::ranges::stable_sort(cohorts_, {}, [](const Cohort& cohort) {
        return std::pair(-std::ssize(cohort.runs), cohort.label());
    });
    for (const auto& cohort : cohorts_) {
        for (ServingRun* run : members[cohort.key]) {
            run->cohort = &cohort;
        }
    }
}

std::vector<const Cohort*> ServingResults::across(const Cohort& cohort) const {
    std::vector<const Cohort*> others;
    for (const auto& other : cohorts_) {
        if (other.leader() != nullptr && other.first().benchmark() == cohort.first().benchmark() &&
            other.first().scenario() == cohort.first().scenario()) {
            others.push_back(&other);
        }
    }
    std::ranges::stable_sort(others, std::greater(),
                             [](const Cohort* one) { return one->first().throughput(); });
    return others;
}

std::vector<DigestCheck> ServingResults::checkDigests(const ServingRun& run) const {
    std::vector<DigestCheck> checks;
    const auto add = [&](const char* subject, const std::optional<Digest>& stated) {
        DigestCheck& check = checks.emplace_back(DigestCheck{subject});
        check.stated = stated ? std::optional(stated->hex()) : std::nullopt;
        if (const auto found = stated ? byDigest_.find(*stated) : byDigest_.end(); found != byDigest_.end()) {
            auto stored = StoredManifest::from(found->second->json);
            check.computed = stored.computed;
            check.json = std::move(stored.json);
            check.hashedBytes = std::move(stored.hashedBytes);
        }
    };
    add("Run", run.digest());
    add("Model", run.record->model);
    add("Workload", run.record->workload);
    add("Configuration", run.record->configuration);
    add("Stack", run.configuration != nullptr ? std::optional(run.configuration->stack) : std::nullopt);
    add("Cohort key", statedKeyOf(run));
    if (const auto bytes = keyBytesOf(run)) {
        checks.back().computed = Digest::of(*bytes);
        checks.back().json = checks.back().hashedBytes = *bytes;
    }
    return checks;
}

} // namespace ks
