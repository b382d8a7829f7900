#pragma once

#include "models/catalog/records/stored_manifest.h"
#include "models/catalog/snapshot.h"

namespace ks {

/// One digest of a run, as it is stated and as the stored manifests give it now.
struct DigestCheck {
    enum class Outcome { Match, Mismatch, NotInLibrary, NothingStated };

    std::string subject;
    std::optional<std::string> stated; ///< Hex digits: a page shows only the first of its key.
    std::optional<Digest> computed;
    std::string json; ///< The whole manifest.
    std::string hashedBytes;

    Outcome outcome() const;
};

std::vector<DigestCheck> checkDigests(const Run& run, const RunManifests& manifests);

bool anyMismatch(std::span<const DigestCheck> checks);
/// "✓ 7 digests match", or what doesn't.
std::string digestSummary(std::span<const DigestCheck> checks);

/// The run's workload, which is its group's unless another suite stands for it. Null if the library lacks it.
const Workload* ownWorkload(const Run& run, const RunManifests& manifests);

} // namespace ks
