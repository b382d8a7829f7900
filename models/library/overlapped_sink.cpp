#include "models/library/overlapped_sink.h"

#include "models/formats/byte_source.h"

namespace ks {
namespace {
constexpr std::size_t batchSize = 512;
constexpr std::size_t largeManifest = mebibyte / 8;
} // namespace

void OverlappedSink::addManifest(const Manifest& manifest, Origin origin) {
    if (const auto* workload = std::get_if<WorkloadSpec>(&manifest.spec)) {
        workloads_[manifest.digest] = KeyParts{workload->summary.operation, workload->summary.correctness};
    }
    // Of a catalog's copies of one manifest, the first counts.
    const bool repeats =
        manifest.kind == Kind::BenchmarkProtocol || manifest.kind == Kind::ExecutionEnvironment;
    if (repeats && origin == Origin::Catalog && !shared_.insert(manifest.digest).second) {
        return;
    }
    filling_.emplace_back(manifest, origin);
    if (filling_.size() == batchSize || manifest.json.size() > largeManifest) {
        awaitStoring();
        std::swap(filling_, storing_);
        filling_.clear();
        stored_ = std::async(std::launch::async, [this] { store(storing_); });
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
    awaitStoring();
    store(std::exchange(filling_, {}));
    return inner_;
}

void OverlappedSink::awaitStoring() {
    if (stored_.valid()) {
        stored_.get();
    }
}

void OverlappedSink::store(const Batch& batch) {
    for (const auto& [manifest, origin] : batch) {
        inner_.addManifest(manifest, origin);
    }
}

} // namespace ks
