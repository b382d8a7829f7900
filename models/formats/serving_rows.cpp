#include "models/formats/serving_rows.h"

#include "models/base/field.h"
#include "models/formats/problem_log.h"
#include "models/formats/run_bundle.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

/// Each kind's table, and the column that states its digest, in the order of Kind.
constexpr auto tables = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"model_revisions", "modelDigest"},
    {"serving_stack_revisions", "stackDigest"},
    {"serving_configurations", "configurationDigest"},
    {"serving_workloads", "workloadDigest"},
    {"serving_runs", "runDigest"},
});

constexpr auto firstKind = static_cast<std::size_t>(Kind::ModelRevision);

} // namespace

bool ServingRows::takes(std::string_view table, const JsonValue* manifest) {
    const JsonValue* kind = manifest != nullptr ? manifest->find("kind") : nullptr;
    return std::ranges::any_of(tables, [&](const auto& known) { return known.first == table; }) ||
           (kind != nullptr && std::ranges::count(std::span(kindNames).subspan(firstKind), kind->text) > 0);
}

void ServingRows::read(const RecordAt& record, const Field& strict, ServingListing listing) {
    const Field field = strict.required("manifest");
    const auto envelope = decodeManifest(field);
    auto manifest = envelope ? decodeServing(field, *envelope) : std::nullopt;
    if (manifest) {
        checkStatedDigest(
            strict.nullable(tables.at(static_cast<std::size_t>(envelope->kind) - firstKind).second),
            *envelope);
    }
    if (log_.accept(record, strict.findings()) && manifest) {
        manifest->listing = envelope->kind == Kind::ServingRun ? std::move(listing) : ServingListing();
        manifests_.push_back(std::move(*manifest));
        lines_.push_back(record.lineOf(record.value));
    }
}

std::vector<ServingManifest>
ServingRows::finish(const std::unordered_map<std::string, std::string>& sourceSlugs) {
    std::unordered_map<Digest, ServedModel> models;
    std::unordered_map<Digest, ServingWorkload> workloads;
    for (const auto& manifest : manifests_) {
        if (const auto* model = std::get_if<ServedModel>(&manifest.spec)) {
            models[manifest.digest] = *model;
        } else if (const auto* workload = std::get_if<ServingWorkload>(&manifest.spec)) {
            workloads[manifest.digest] = *workload;
        }
    }
    std::vector<ServingManifest> kept;
    for (std::size_t i = 0; i < manifests_.size(); ++i) {
        ServingListing& listing = manifests_[i].listing.value();
        const auto slug = sourceSlugs.find(listing.source.value_or(""));
        listing.source =
            listing.source && slug != sourceSlugs.end() ? std::optional(slug->second) : std::nullopt;
        const auto* run = std::get_if<ServingRecord>(&manifests_[i].spec);
        if (run != nullptr && listing.cohortKey && models.contains(run->model) &&
            workloads.contains(run->workload)) {
            const auto key = Digest::of(cohortKeyBytes(*run, models[run->model], workloads[run->workload]));
            if (key != *listing.cohortKey) {
                log_.refuse(lines_[i],
                            fmt::format("/row/cohortKey: it states {}, but the run's is {}. Get the "
                                        "record again from its source",
                                        listing.cohortKey->brief(), key.brief()));
                continue;
            }
        }
        kept.push_back(std::move(manifests_[i]));
    }
    return kept;
}

} // namespace ks
