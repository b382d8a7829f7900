#include "models/library/overlapped_sink.h"

#include "models/base/byte_source.h"

namespace ks {
namespace {
constexpr std::size_t batchSize = 256;
constexpr std::size_t largeManifest = mebibyte / 8;

/// Drops what the library doesn't store. Memory that the other thread frees is slow to use again.
void keepSummaryAlone(Manifest& manifest) {
    std::visit(
        []<class Spec>(Spec& spec) {
            if constexpr (requires { spec.summary; }) {
                spec = Spec{std::move(spec.summary)};
            }
        },
        manifest.spec);
}

} // namespace

void OverlappedSink::addManifest(const Manifest& manifest, Origin origin) {
    // Of a catalog's copies of one manifest, the first counts.
    const bool repeats =
        manifest.kind == Kind::BenchmarkProtocol || manifest.kind == Kind::ExecutionEnvironment;
    if (!repeats || origin != Origin::Catalog || shared_.insert(manifest.digest).second) {
        takeManifest(Manifest(manifest), origin);
    }
}

void OverlappedSink::takeManifest(Manifest&& manifest, Origin origin) {
    if (const auto* workload = std::get_if<WorkloadSpec>(&manifest.spec)) {
        workloads_[manifest.digest] = KeyParts{workload->summary.operation, workload->summary.correctness};
    }
    keepSummaryAlone(manifest);
    const bool large = manifest.json.size() > largeManifest;
    filling_.manifests.emplace_back(std::move(manifest), origin);
    if (filling_.manifests.size() == batchSize || large) {
        storing_.add([this, batch = std::make_shared<Batch>(std::exchange(filling_, {}))] { store(*batch); });
        filling_.manifests.reserve(batchSize);
    }
}

std::optional<Workload> OverlappedSink::findWorkload(const Digest& digest) {
    const auto [place, isNew] = workloads_.try_emplace(digest);
    if (const auto stored = isNew ? settled().findWorkload(digest) : std::nullopt) {
        place->second = KeyParts{stored->operation, stored->correctness};
    }
    const auto& parts = place->second;
    return parts ? std::optional(Workload{digest, parts->operation, parts->correctness}) : std::nullopt;
}

RecordSink& OverlappedSink::settled() {
    storing_.await();
    store(filling_);
    return inner_;
}

void OverlappedSink::store(Batch& batch) {
    for (const auto& [manifest, origin] : batch.manifests) {
        inner_.addManifest(manifest, origin);
    }
    for (const auto& listing : batch.listings) {
        inner_.addListing(listing);
    }
    batch.manifests.clear();
    batch.listings.clear();
}

} // namespace ks
