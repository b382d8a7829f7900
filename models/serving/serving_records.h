// The records of LLM serving. They are never ranked or counted with those of kernels.
#pragma once

#include "models/catalog/records/manifest.h"

#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace ks {

inline constexpr std::string_view servingMetric = "output_token_throughput_tps";

struct ServedModel {
    std::string name;
    std::optional<std::string> tokenizer;
};

struct ServingStack {
    std::string project;
    std::optional<std::string> version;
};

struct ServingConfiguration {
    Digest stack;
    std::optional<std::string> dtype;
    std::map<std::string, std::string> options; ///< MLPerf's are system, software, availability and notes.
};

/// A latency that a run had to keep. It is no measurement.
struct DeclaredBound {
    std::string metric;
    std::string statistic;
    bool strict = false;
    double value = 0;
    std::string unit;
};

struct ServingWorkload {
    bool streaming = false;
    std::string loadGeneration;
    std::optional<std::string> dataset;
    std::vector<DeclaredBound> bounds;
};

struct Topology {
    std::optional<std::string> vendor;
    std::string accelerator;
    std::int64_t perNode = 1;
    std::int64_t nodes = 1;
    std::optional<std::string> interconnect;

    std::int64_t accelerators() const { return perNode * nodes; }
};

/// A run in its source's own terms.
struct ServingEntry {
    std::string source;
    std::string benchmark;
    std::string scenario;
    std::string division;
    std::string category;
    std::string externalId; ///< Several runs may share one.
};

enum class ServingStatus : std::uint8_t { Valid, Invalid, IncompleteEvidence };

struct ServingRecord {
    Digest model;
    Digest configuration;
    Digest workload;
    Topology topology;
    std::string harness;
    std::string round; ///< The harness's version.
    std::optional<std::string> placement;
    std::string qualityPolicy;
    ServingStatus status = ServingStatus::Valid;
    std::vector<Measurement> measurements;
    std::optional<ServingEntry> entry;
    std::vector<std::string> caveats;
    Instant observedAt;
    std::string submitter; ///< This and the links are metadata, which no digest covers.
    std::vector<std::string> links;

    /// What it is ranked by, or null.
    const Measurement* throughput() const;
};

/// A manifest's columns in the catalog. Only a run's say anything.
struct ServingListing {
    std::optional<std::string> id;
    std::optional<std::string> source;
    std::optional<Digest> cohortKey;
    std::optional<Instant> publishedAt;
    std::optional<std::string> retraction; ///< Its date and reason, as far as they are given.

    friend bool operator==(const ServingListing&, const ServingListing&) = default;
};

struct ServingManifest {
    Digest digest;
    std::string json;
    std::variant<ServedModel, ServingStack, ServingConfiguration, ServingWorkload, ServingRecord> spec;
    std::optional<ServingListing> listing; ///< Empty unless a catalog has brought it.
};

/// Reads the spec of a serving manifest whose envelope decodeManifest() has taken from the same field.
/// Empty if it has an error.
std::optional<ServingManifest> decodeServing(const Field& field, const Manifest& envelope);

/// The bytes whose hash is the key of a run's cohort.
std::string cohortKeyBytes(const ServingRecord& run, const ServedModel& model,
                           const ServingWorkload& workload);

} // namespace ks
