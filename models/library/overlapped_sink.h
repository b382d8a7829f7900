#pragma once

#include "models/base/side_thread.h"
#include "models/formats/record_sink.h"
#include "models/serving/serving_records.h"

#include <unordered_map>
#include <unordered_set>

namespace ks {

/// Hands manifests and listings on in batches, which a second thread stores while the reader checks the next.
/// Every other call waits for those, so the inner sink sees all in order, and on one thread at a time. Of a
/// manifest's spec it gets only the summary.
class OverlappedSink : public RecordSink {
public:
    explicit OverlappedSink(RecordSink& inner) : inner_(inner) {}

    void addManifest(const Manifest& manifest, Origin origin) override;
    void takeManifest(Manifest&& manifest, Origin origin) override;
    void addListing(const RunListing& listing) override { filling_.listings.push_back(listing); }
    void addPage(const RunPage& page) override { settled().addPage(page); }
    void addCatalog(const CatalogColumns& catalog) override { settled().addCatalog(catalog); }
    NoteArrival addNote(const Note& note) override { return settled().addNote(note); }
    void addLeaderboard(const Leaderboard& board) override { settled().addLeaderboard(board); }
    void addServing(std::span<const ServingManifest> manifests) override { settled().addServing(manifests); }
    std::optional<Workload> findWorkload(const Digest& digest) override;

    /// The inner sink, once it has everything. Throws what it threw.
    RecordSink& settled();

private:
    struct Batch {
        std::vector<std::pair<Manifest, Origin>> manifests;
        std::vector<RunListing> listings;
    };
    /// What a comparison key needs of a workload.
    struct KeyParts {
        Shared<Digest> operation;
        Shared<Digest> correctness;
    };

    /// Leaves it empty.
    void store(Batch& batch);

    RecordSink& inner_;
    std::unordered_map<Digest, std::optional<KeyParts>> workloads_; ///< Also those known to be missing.
    std::unordered_set<Digest> shared_; ///< The protocols and environments that have gone through.
    Batch filling_;
    SideThread storing_;
};

} // namespace ks
