#pragma once

#include "models/catalog/records/records.h"
#include "models/notes/notebook.h"

// The columns of each record's table, listed once for reading and for writing. The first is the record's key.
namespace ks {

template <class T>
struct Table;

/// Marks a column whose few values recur over many rows, so that the rows of one load share them.
inline constexpr struct Recurs {
} recurs;

template <>
struct Table<Signature> {
    static void columns(auto& r, auto&& column) {
        column("dtypes", r.dtypes, recurs);
        column("shapes", r.shapes);
        column("layouts", r.layouts, recurs);
    }
};

template <>
struct Table<Operation> {
    static constexpr std::string_view name = "operations";
    static void columns(auto& r, auto&& column) {
        column("digest", r.digest);
        column("name", r.name);
        column("family", r.family);
        Table<Signature>::columns(r.signature, column);
        column("constants", r.constants);
        column("derived", r.derived);
        column("tensors", r.tensors.text);
    }
};

template <>
struct Table<Workload> {
    static constexpr std::string_view name = "workloads";
    static void columns(auto& r, auto&& column) {
        column("digest", r.digest);
        column("operation", r.operation, recurs);
        column("correctness", r.correctness, recurs);
        column("is_suite", r.isSuite);
        column("uuid_start", r.uuidStart);
        column("label", r.suiteLabel, recurs);
        column("axis_names", r.cases.names, recurs);
        column("axis_values", r.cases.values);
        Table<Signature>::columns(r.signature, column);
    }
};

template <>
struct Table<Implementation> {
    static constexpr std::string_view name = "implementations";
    static void columns(auto& r, auto&& column) {
        column("digest", r.digest);
        column("title", r.title);
        column("revision", r.revision);
        column("has_source", r.hasSource);
        column("installable", r.installable);
        column("language", r.language, recurs);
        column("interface", r.interface, recurs);
        column("license", r.license, recurs);
        column("role", r.role, recurs);
    }
};

template <>
struct Table<Protocol> {
    static constexpr std::string_view name = "protocols";
    static void columns(auto& r, auto&& column) {
        column("digest", r.digest);
        column("harness", r.harness);
        column("version", r.version);
        column("variant", r.variant);
        column("notes", r.notes);
    }
};

template <>
struct Table<Environment> {
    static constexpr std::string_view name = "environments";
    static void columns(auto& r, auto&& column) {
        column("digest", r.digest);
        column("product", r.product);
        column("architecture", r.architecture);
        column("form_factor", r.formFactor);
        column("framework", r.framework);
        column("cuda_toolkit", r.cudaToolkit);
    }
};

/// Measurement and Interval have no tables: their columns lie in the run's, all null when they are absent.
template <>
struct Table<Measurement> {
    static void columns(auto& r, auto&& column) {
        column("metric", r.metric, recurs);
        column("statistic", r.statistic, recurs);
        column("unit", r.unit, recurs);
        column("value", r.value);
        column("samples", r.samples, recurs);
    }
};

template <>
struct Table<Interval> {
    static void columns(auto& r, auto&& column) {
        column("low_ns", r.low);
        column("high_ns", r.high);
    }
};

template <>
struct Table<RunRecord> {
    static constexpr std::string_view name = "runs";
    static void columns(auto& r, auto&& column) {
        column("digest", r.digest);
        column("implementation", r.implementation);
        column("workload", r.workload, recurs);
        column("protocol", r.protocol, recurs);
        column("environment", r.environment, recurs);
        column("title", r.title);
        column("status", r.status);
        column("observed_at", r.observedAt);
        column.inlined(r.primary);
        column.inlined(r.confidence95Ns);
        column("has_raw_evidence", r.hasRawEvidence);
        column("source", r.source, recurs);
        column("benchmark", r.benchmark, recurs);
        column("external_id", r.externalId);
        column("sol_score", r.solScore);
        column("speedup", r.speedup);
        column("faster_cases", r.fasterCases, recurs);
        column("total_cases", r.totalCases, recurs);
    }
};

template <>
struct Table<Source> {
    static constexpr std::string_view name = "sources";
    static void columns(auto& r, auto&& column) {
        column("slug", r.slug);
        column("name", r.name);
        column("attribution", r.attribution);
        column("license", r.license);
        column("terms", r.terms);
        column("url", r.url);
    }
};

template <>
struct Table<Project> {
    static constexpr std::string_view name = "projects";
    static void columns(auto& r, auto&& column) {
        column("slug", r.slug);
        column("name", r.name);
        column("kind", r.kind);
    }
};

template <>
struct Table<ImplementationListing> {
    static constexpr std::string_view name = "implementation_listings";
    static void columns(auto& r, auto&& column) {
        column("digest", r.digest);
        column("project", r.project, recurs);
        column("role", r.role, recurs);
        column("source_available", r.sourceAvailable);
    }
};

template <>
struct Table<ImplementationSlug> {
    static constexpr std::string_view name = "implementation_slugs";
    static void columns(auto& r, auto&& column) {
        column("digest", r.digest);
        column("slug", r.slug);
    }
};

template <>
struct Table<OperationListing> {
    static constexpr std::string_view name = "operation_listings";
    static void columns(auto& r, auto&& column) {
        column("digest", r.digest);
        column("name", r.name);
        column("tags", r.tags);
        column("slug", r.slug);
        column("family", r.family, recurs);
        column("aliases", r.aliases);
    }
};

template <>
struct Table<RunReview> {
    static void columns(auto& r, auto&& column) {
        column("replications", r.replications);
        column("rerun", r.rerunByKernelIndex);
        column("retracted_at", r.retractedAt);
        column("retraction_reason", r.retractionReason);
        column("retracted_by", r.retractedBy);
        column("supersedes_id", r.supersedesId);
    }
};

template <>
struct Table<RunListing> {
    static constexpr std::string_view name = "run_listings";
    static void columns(auto& r, auto&& column) {
        column("digest", r.digest);
        column("id", r.id);
        column("source", r.source, recurs);
        column("comparison_key", r.comparisonKey, recurs);
        column("published_at", r.publishedAt);
        column.inlined(r.review);
    }
};

template <>
struct Table<RunPage> {
    static constexpr std::string_view name = "run_pages";
    static void columns(auto& r, auto&& column) {
        column("digest", r.digest);
        column("id", r.id);
        column("rank", r.rank);
        column("key_prefix", r.keyPrefix);
        column("published_on", r.publishedOn);
        column("implementation", r.implementation);
        column("project", r.project);
        column("revision", r.revision);
        column("workload", r.workload);
        column("operation_title", r.operationTitle);
        column("source_name", r.sourceName);
        column("retracted", r.retracted);
        column("superseded", r.superseded);
    }
};

template <>
struct Table<Note> {
    static constexpr std::string_view name = "notes";
    static void columns(auto& r, auto&& column) {
        column("id", r.id);
        column("run", r.run);
        column("kind", r.kind);
        column("text", r.text);
        column("measured_ns", r.measuredNs);
        column("link", r.link);
        column("author", r.author);
        column("created_at", r.createdAt);
        column("updated_at", r.updatedAt);
        column("versions", r.versions);
    }
};

template <>
struct Table<KnownTable> {
    static constexpr std::string_view name = "known_tables";
    static void columns(auto& r, auto&& column) {
        column("heading", r.heading);
        column("axes", r.layout.axes);
        column("value_columns", r.layout.values);
        column("unit", r.layout.unit);
        column("gpu", r.gpu);
        column("operation", r.operation);
    }
};

template <>
struct Table<GpuPeaks> {
    static constexpr std::string_view name = "gpu_peaks";
    static void columns(auto& r, auto&& column) {
        column("name", r.name);
        column("gb_per_s", r.gigabytesPerSecond);
        for (std::size_t i = 0; i < precisionNames.size(); ++i) {
            // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): they are literals.
            column(precisionNames[i].data(), r.teraflops[i]);
        }
        column("cache_mib", r.cacheMebibytes);
        column("multiprocessors", r.multiprocessors);
    }
};

template <>
struct Table<OwnFormulas> {
    static constexpr std::string_view name = "formulas";
    static void columns(auto& r, auto&& column) {
        column("operation", r.operation);
        column("bytes", r.bytes);
        column("flops", r.flops);
        column("precision", r.precision);
    }
};

template <>
struct Table<SavedSearch> {
    static constexpr std::string_view name = "saved_searches";
    static void columns(auto& r, auto&& column) {
        column("name", r.name);
        column("query", r.query);
    }
};

} // namespace ks
