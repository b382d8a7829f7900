#pragma once

#include "models/catalog/records/manifest.h"

// One decoder for the `spec` of each kernel kind. Each names every field of its kind, kept or not.
namespace ks {

OperationSpec decodeOperation(const Field& spec, const std::string& title);
WorkloadSpec decodeWorkloadCase(const Field& spec, std::string_view name);
WorkloadSpec decodeWorkloadSuite(const Field& spec);

Project decodeProject(const Field& spec, const std::string& slug);
ImplementationSpec decodeImplementation(const Field& spec, const std::string& title,
                                        const std::optional<std::string>& role);

Protocol decodeProtocol(const Field& spec, const std::string& title);
Environment decodeEnvironment(const Field& spec);
RunSpec decodeRun(const Field& spec, const std::string& title);

/// A `{uri, digest}` reference.
std::optional<Artifact> decodeArtifact(const Field& field, std::string role);

} // namespace ks
