#pragma once

#include "models/formats/run_bundle.h"

// From the leaderboard's replies to the very manifests that KernelIndex publishes for them, so that an entry
// joins its group and is never counted twice.
namespace ks {

/// `bfloat16` gives `bf16`.
std::string dtypeOfTorch(const std::string& name);
/// Arguments have an order, which Field::members() doesn't keep.
std::vector<Field> membersInOrder(const Field& object);

/// The hash of the correctness policy that every suite of the leaderboard has.
const Digest& boardCorrectness();

struct BoardDefinition {
    Manifest operation;
    Manifest suite;
};

struct MappedProblem {
    BoardDefinition definition;
    OperationListing listing;
    BoardProblem problem;
    ProblemDefinition text;
};

/// From the `data` of `/kernels/{id}`. Empty if it has an error.
std::optional<MappedProblem> mapProblem(const Field& data);

struct BoardSetup {
    Manifest protocol;
    Manifest environment;
};

/// Throws InvalidManifest.
BoardSetup mapSetup(const std::string& gpu, const std::string& stack);

struct MappedEntry {
    RunBundle bundle;
    Manifest implementation;
    Project project;
};

/// The entry must have no omission(). Throws InvalidManifest.
MappedEntry mapEntry(const BoardEntry& entry, const BoardDefinition& definition);

} // namespace ks
