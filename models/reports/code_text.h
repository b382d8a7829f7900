#pragma once

#include "models/catalog/records/manifest.h"
#include "models/catalog/records/published_code.h"
#include "models/catalog/snapshot.h"
#include "models/trials/trial_diff.h"

// A run's published source in words.
namespace ks {

/// Why a run has no file to download: "NVIDIA SOL-ExecBench publishes no code with its runs."
std::string noCodeText(const Run& run);
/// Under which licence and credit its code stands. `saved` is empty until it has been downloaded.
std::string codeTerms(const Run& run, const std::optional<PublishedCode>& saved);
/// Under the name that its manifest gives.
SourceFile sourceFileOf(const Artifact& file, const PublishedCode& saved);
/// "2 lines removed, 3 added", or that they are the same.
std::string changeText(const TrialDiff& diff);

} // namespace ks
