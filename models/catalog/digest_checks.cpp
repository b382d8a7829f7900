#include "models/catalog/digest_checks.h"

#include "models/base/text.h"
#include "models/catalog/records/comparison_key.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks {

DigestCheck::Outcome DigestCheck::outcome() const {
    if (!computed) {
        return Outcome::NotInLibrary;
    }
    if (!stated) {
        return Outcome::NothingStated;
    }
    return computed->startsWith(*stated) ? Outcome::Match : Outcome::Mismatch;
}

const Workload* ownWorkload(const Run& run, const RunManifests& manifests) {
    if (const Workload* shared = run.group->workload;
        shared != nullptr && shared->digest == *run.record->workload) {
        return shared;
    }
    const auto* spec = specOf<WorkloadSpec>(manifests.workload);
    return spec != nullptr ? &spec->summary : nullptr;
}

std::vector<DigestCheck> checkDigests(const Run& run, const RunManifests& manifests) {
    std::vector<DigestCheck> checks;
    const auto add = [&](const char* subject, const Digest* stated,
                         const std::optional<StoredManifest>& manifest) {
        DigestCheck& check = checks.emplace_back(DigestCheck{subject});
        if (stated != nullptr) {
            check.stated = stated->hex();
        }
        if (manifest) {
            check.computed = manifest->computed;
            check.json = manifest->json;
            check.hashedBytes = manifest->hashedBytes;
        }
    };
    const RunRecord& record = *run.record;
    const Workload* workload = ownWorkload(run, manifests);
    add("Run", run.listedOnly ? nullptr : &record.digest, manifests.run);
    add("Protocol", &*record.protocol, manifests.protocol);
    add("Environment", &*record.environment, manifests.environment);
    add("Workload", &*record.workload, manifests.workload);
    add("Operation", workload != nullptr ? &*workload->operation : nullptr, manifests.operation);
    add("Implementation", run.listedOnly ? nullptr : &record.implementation, manifests.implementation);

    DigestCheck& key = checks.emplace_back(DigestCheck{"Comparison key"});
    if (run.listing != nullptr && run.listing->comparisonKey) {
        key.stated = run.listing->comparisonKey->hex();
    } else if (run.page != nullptr) {
        key.stated = run.page->keyPrefix;
    }
    if (workload != nullptr) {
        key.computed = comparisonKey(record, *workload);
        key.json = key.hashedBytes = comparisonKeyBytes(record, *workload);
    }
    return checks;
}

bool anyMismatch(std::span<const DigestCheck> checks) {
    return std::ranges::count(checks, DigestCheck::Outcome::Mismatch, &DigestCheck::outcome) > 0;
}

std::string digestSummary(std::span<const DigestCheck> checks) {
    std::vector<std::string> wrong;
    for (const auto& check : checks) {
        if (check.outcome() == DigestCheck::Outcome::Mismatch) {
            wrong.push_back(lowered(check.subject));
        }
    }
    if (!wrong.empty()) {
        return "✗ digest mismatch: " + joined(wrong, ", ");
    }
    const auto matches = std::ranges::count(checks, DigestCheck::Outcome::Match, &DigestCheck::outcome);
    return fmt::format("✓ {} {}", counted(matches, "digest"), matches == 1 ? "matches" : "match");
}

} // namespace ks
