#pragma once

#include "models/base/axes.h"
#include "models/base/digest.h"
#include "models/base/shared.h"
#include "models/base/statistics.h"
#include "models/base/status.h"
#include "models/base/time.h"
#include "models/catalog/records/case_list.h"
#include "models/catalog/records/leaderboard.h"

#include <optional>
#include <string>
#include <vector>

// What ranking, searching and listing need to know of each record. The rest stays in its manifest.
// Records of which there is about one for each run are held in the small types of shared.h.
namespace ks {

/// What the arguments of an operation or a case are like: each value once, on a line of its own.
struct Signature {
    SharedText dtypes;
    SharedText shapes; ///< `2048,4096`; an operation's may name axes.
    SharedText layouts;
};

struct Operation {
    Digest digest;
    std::string name;
    std::string family;
    Signature signature;
    Axes constants;
    std::vector<DerivedAxis> derived;
    TensorList tensors;
};

/// One case, or a suite of them.
struct Workload {
    Digest digest;
    Shared<Digest> operation;
    Shared<Digest> correctness; ///< The hash of its correctness policy, as in the comparison key.
    bool isSuite = false;
    /// The 8 hex digits that end a case's name, with which its source's uuid for it starts. Else 0.
    std::uint32_t uuidStart = 0;
    SharedText suiteLabel;
    CaseList cases;
    Signature signature; ///< Empty for a suite.

    std::string label() const {
        const auto text = isSuite ? suiteLabel.string() : describeAxes(cases.front());
        return text.empty() ? "one case" : text;
    }
};

struct Project {
    std::string slug;
    std::string name;
    std::optional<std::string> kind; ///< `library`, `individual` or `vendor`.
};

struct Implementation {
    Digest digest;
    SharedText title;
    OptionalText revision;
    bool hasSource = false;
    bool installable = false;
    SharedText language;
    OptionalText interface;
    OptionalText license;
    OptionalText role; ///< `baseline` or `llm-generated`. Most have none.
};

struct Protocol {
    Digest digest;
    std::string harness;
    std::optional<std::string> version;
    std::optional<std::string> variant; ///< What its title adds after the harness: "backward pass".
    std::optional<std::string> notes;   ///< On what it compares with.
};

struct Environment {
    Digest digest;
    std::string product;
    std::string architecture;
    std::optional<std::string> formFactor;
    std::optional<std::string> framework; ///< Name and version.
    std::optional<std::string> cudaToolkit;
};

struct Measurement {
    SharedText metric;
    SharedText statistic;
    SharedText unit;
    double value = 0;
    SharedOptional<std::int64_t> samples;

    /// The value, when it is a time.
    std::optional<double> nanoseconds() const { return toNanoseconds(value, unit); }
};

struct RunRecord {
    Digest digest;
    Digest implementation;
    Shared<Digest> workload;
    Shared<Digest> protocol;
    Shared<Digest> environment;
    SharedText title;
    Status status = Status::Passed;
    bool hasRawEvidence = false;
    Instant observedAt;
    std::optional<Measurement> primary;
    SharedOptional<Interval> confidence95Ns;

    // From `sourceNative`, which a run has exactly when it has a source.
    OptionalText source;
    OptionalText benchmark;
    OptionalText externalId;
    std::optional<double> solScore;
    SharedOptional<double> speedup;
    SharedOptional<double> fasterCases;
    SharedOptional<double> totalCases;
};

// The rest is not in any manifest, so no digest covers it.

struct Source {
    std::string slug;
    std::string name;
    std::optional<std::string> attribution;
    std::optional<std::string> license;
    std::optional<std::string> terms;
    std::optional<std::string> url;
};

/// What has become of a run since it was published. For most runs, nothing has.
struct RunReview {
    std::int64_t replications = 0;
    bool rerunByKernelIndex = false;
    std::optional<Instant> retractedAt;
    std::optional<std::string> retractionReason;
    std::optional<std::string> retractedBy;
    std::optional<std::string> supersedesId;

    /// A retraction whose date could not be read has a reason, if only an empty one.
    bool retracted() const { return retractedAt || retractionReason; }
    friend bool operator==(const RunReview&, const RunReview&) = default;
};

/// A run's columns in the catalog.
struct RunListing {
    Digest digest;
    OptionalText id;
    OptionalText source;
    SharedOptional<Digest> comparisonKey;
    std::optional<Instant> publishedAt;
    Shared<RunReview> review;
};

/// An operation's columns in the catalog.
struct OperationListing {
    Digest digest;
    OptionalText name;
    std::vector<std::string> tags;
    OptionalText slug;
    OptionalText family; ///< The catalog renames families here, and leaves the manifest's.
    std::vector<std::string> aliases;
};

/// An implementation's columns in the catalog.
struct ImplementationListing {
    Digest digest;
    SharedText project; ///< Its slug. Empty if it is not known.
    OptionalText role;
    bool sourceAvailable = false; ///< Also when only its project names a repository.
};

/// The name under which KernelIndex's site serves an implementation's code. No snapshot holds these.
struct ImplementationSlug {
    Digest digest;
    std::string slug;
};

/// What a run's page, or the same reply of the site's API, says beside the manifest.
struct RunPage {
    Digest digest;
    std::optional<std::string> id;
    std::optional<std::int64_t> rank;
    std::optional<std::string> keyPrefix; ///< Hex digits of the comparison key.
    std::optional<std::string> publishedOn;
    std::optional<std::string> implementation;
    std::optional<std::string> project;
    std::optional<std::string> revision;
    std::optional<std::string> workload;
    std::optional<std::string> operationTitle;
    std::optional<std::string> sourceName;
    bool retracted = false;
    bool superseded = false;
};

/// The columns of one catalog export.
struct CatalogColumns {
    std::optional<Instant> date; ///< The newest time in its rows: an export doesn't state its own.
    std::vector<Source> sources;
    std::vector<Project> projects;
    std::vector<OperationListing> operations;
    std::vector<ImplementationListing> implementations;
    std::vector<RunListing> runs;
    std::vector<ImplementationSlug> slugs;
};

/// Everything that a library holds, short of the manifests' text.
struct Records {
    std::vector<Operation> operations;
    std::vector<Workload> workloads;
    std::vector<Implementation> implementations;
    std::vector<Protocol> protocols;
    std::vector<Environment> environments;
    std::vector<RunRecord> runs;
    std::vector<RunPage> pages;
    CatalogColumns catalog;
    Leaderboard leaderboard;
    std::vector<ProblemOutline> outlines; ///< In the order of their names in lower case.
};

} // namespace ks
