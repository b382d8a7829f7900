#pragma once

#include "models/catalog/digest_checks.h"
#include "models/serving/serving_records.h"

#include <memory>
#include <span>
#include <unordered_map>

namespace ks {

struct Cohort;

/// A serving run with all that the library knows about it. Pointers are null where it knows nothing.
struct ServingRun {
    const ServingManifest* manifest = nullptr; ///< These three are never null.
    const ServingRecord* record = nullptr;
    const Cohort* cohort = nullptr;
    const ServedModel* model = nullptr;
    const ServingWorkload* workload = nullptr;
    const ServingConfiguration* configuration = nullptr;
    const ServingStack* stack = nullptr;
    const Source* source = nullptr;
    std::optional<int> rank;

    const Digest& digest() const { return manifest->digest; }
    std::optional<double> throughput() const;
    /// Its source's name for what was served, which also tells the accuracy that was asked for.
    std::string benchmark() const;
    std::string scenario() const;
    std::optional<std::string> option(const std::string& name) const;
    /// Why it can have no rank.
    std::optional<std::string_view> exclusion() const;
};

/// Runs that share model, workload, round, hardware, quality policy and metrics, and so rank together.
struct Cohort {
    Digest key;
    std::vector<const ServingRun*> runs; ///< Never empty: by rank, then the unranked.

    const ServingRun& first() const { return *runs.front(); }
    const ServingRun* leader() const { return first().rank ? &first() : nullptr; }
    /// "8 × NVIDIA B200", and the nodes if there are several.
    std::string hardware() const;
    /// "llama2-70b-99 · offline · 8 × NVIDIA B200 · v5.1"
    std::string label() const;
};

/// A library's serving results, grouped and ranked. They never change, so any thread may read them.
class ServingResults {
public:
    ServingResults(std::vector<ServingManifest> manifests, std::vector<Source> sources);
    ServingResults(const ServingResults&) = delete;
    ServingResults& operator=(const ServingResults&) = delete;

    std::span<const ServingRun> runs() const { return runs_; }
    /// Those with the most runs first.
    std::span<const Cohort> cohorts() const { return cohorts_; }

    /// The ranked cohorts of this one's benchmark and scenario, on any hardware and in any round, the highest
    /// throughput first. They don't compare.
    std::vector<const Cohort*> across(const Cohort& cohort) const;

    /// Hashes the run's manifests and its cohort's key afresh.
    std::vector<DigestCheck> checkDigests(const ServingRun& run) const;

private:
    template <class Spec>
    const Spec* find(const Digest& digest) const;
    void formCohorts();

    std::vector<ServingManifest> manifests_;
    std::vector<Source> sources_;
    std::unordered_map<Digest, const ServingManifest*> byDigest_;
    std::vector<ServingRun> runs_;
    std::vector<Cohort> cohorts_;
};

using ServingPtr = std::shared_ptr<const ServingResults>;

} // namespace ks
