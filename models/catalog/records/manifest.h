#pragma once

#include "models/base/field.h"
#include "models/catalog/records/records.h"

#include <variant>

namespace ks {

inline constexpr std::string_view apiVersion = "kernelindex.dev/v1alpha1";

enum class Kind {
    OperationSpec,
    WorkloadCase,
    WorkloadSuite,
    SoftwareProject,
    ImplementationRevision,
    BenchmarkProtocol,
    ExecutionEnvironment,
    BenchmarkRun,
    // LLM serving, which is never ranked with kernels.
    ModelRevision,
    ServingStackRevision,
    ServingConfiguration,
    ServingWorkload,
    ServingRun,
};

inline constexpr std::array<std::string_view, 13> kindNames{"OperationSpec",
                                                            "WorkloadCase",
                                                            "WorkloadSuite",
                                                            "SoftwareProject",
                                                            "ImplementationRevision",
                                                            "BenchmarkProtocol",
                                                            "ExecutionEnvironment",
                                                            "BenchmarkRun",
                                                            "ModelRevision",
                                                            "ServingStackRevision",
                                                            "ServingConfiguration",
                                                            "ServingWorkload",
                                                            "ServingRun"};

constexpr std::string_view nameOf(Kind kind) {
    return kindNames[static_cast<std::size_t>(kind)];
}

/// A tensor, or a scalar when it has no shape.
struct Argument {
    std::string name;
    std::string dtype;
    std::vector<std::string> shape; ///< Sizes or axis names.
    std::optional<std::string> layout;
    std::optional<double> value;
};

struct Artifact {
    std::string role;
    Digest digest;
    std::optional<std::string> location; ///< An address or a file name.
    std::optional<std::int64_t> sizeBytes;
};

struct OperationSpec {
    Operation summary;

    std::vector<Argument> inputs;
    std::vector<Argument> outputs;
};

struct WorkloadSpec {
    Workload summary;

    std::vector<Argument> arguments;
};

struct ImplementationSpec {
    Implementation summary;

    std::optional<std::string> repository;

    std::optional<Artifact> source;
    std::vector<std::string> links; ///< Where it was published. Some are pinned to a commit.
};

struct RunSpec {
    RunRecord summary;
    std::vector<Measurement> measurements;
    std::vector<Artifact> artifacts;
};

/// A serving kind, whose spec decodeServing() reads.
struct ServingSpec {};

/// A valid manifest.
struct Manifest {
    Kind kind = Kind::OperationSpec;
    Digest digest;
    std::string name;
    std::optional<std::string> description;
    std::string json; ///< Canonical, metadata and unknown fields included.
    std::variant<ServingSpec, OperationSpec, WorkloadSpec, Project, ImplementationSpec, Protocol, Environment,
                 RunSpec>
        spec;
};

/// Validates, normalises and hashes a manifest. Empty when it is absent or has an error.
std::optional<Manifest> decodeManifest(const Field& field);
/// The same, where only some kinds belong.
std::optional<Manifest> decodeManifest(const Field& field, std::initializer_list<Kind> allowed);

/// The bytes that a digest covers: the canonical `{apiVersion, kind, spec}` of a normalised manifest.
std::string hashedBytes(const JsonValue& manifest);

} // namespace ks
