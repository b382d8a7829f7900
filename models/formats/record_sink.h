#pragma once

#include "models/catalog/records/manifest.h"
#include "models/notes/notebook.h"

#include <span>

namespace ks {

struct ServingManifest;
struct TracedTrial;

/// Where a copy of a manifest came from. Copies can differ in metadata, and the later origin's is shown.
enum class Origin : std::uint8_t { File, Page, Catalog };

/// Takes the checked records of one file.
class RecordSink {
public:
    virtual ~RecordSink() = default;

    virtual void addManifest(const Manifest& manifest, Origin origin) = 0;
    /// The same, for a sink that would otherwise make a copy.
    virtual void takeManifest(Manifest&& manifest, Origin origin) { addManifest(manifest, origin); }
    /// These three follow the manifests that they describe. An export's listings precede its catalog, or are
    /// in it.
    virtual void addListing(const RunListing& /*listing*/) {}
    virtual void addPage(const RunPage& page) = 0;
    virtual void addCatalog(const CatalogColumns& catalog) = 0;
    virtual NoteArrival addNote(const Note& note) = 0;
    /// These two have no manifests of their own, so a sink that only lists those may let them pass.
    virtual void addTrial(TracedTrial&& /*traced*/) {}
    virtual void addLeaderboard(const Leaderboard& /*board*/) {}
    /// Serving results are kept and counted apart from the manifests of kernels.
    virtual void addServing(std::span<const ServingManifest> /*manifests*/) {}
    /// A workload that is known already, to check stated comparison keys with. Only its three digests need be
    /// filled in.
    virtual std::optional<Workload> findWorkload(const Digest& digest) = 0;
};

} // namespace ks
