#pragma once

#include "models/analysis/comparison.h"
#include "models/formats/inspection.h"
#include "models/library/library.h"

// What `--json` prints. Scripts depend on these shapes: add fields, but never rename or remove one.
namespace ks::cli {

std::string importJson(const ImportReport& report);
std::string digestsJson(std::span<const FoundManifest> manifests);
std::string validationJson(bool valid, std::span<const Problem> problems);
std::string verificationJson(const Verification& verification);
std::string groupsJson(std::span<const Group* const> groups);
std::string runsJson(std::span<const Run* const> runs);
std::string runJson(const Run& run, const RunManifests& manifests);
std::string comparisonJson(const Comparison& comparison);

} // namespace ks::cli
