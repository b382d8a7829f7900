#include "models/library/code_store.h"

#include "models/library/connection.h"
#include "models/library/tables.h"

namespace ks {

template <>
struct Table<PublishedCode> {
    static constexpr std::string_view name = "downloaded_code";
    static void columns(auto& r, auto&& column) {
        column("digest", r.contentDigest);
        column("license", r.license);
        column("attribution", r.attribution);
        column("downloaded_at", r.downloadedAt);
        column("content", r.content);
    }
};

Result<std::optional<std::string>> CodeStore::slugOf(const Digest& implementation) const {
    return database_->guarded([&] {
        const auto found = loadTable<ImplementationSlug>(
            *database_, "manifest = (SELECT id FROM manifests WHERE digest = ?)", implementation);
        return found.empty() ? std::nullopt : std::optional(found.front().slug);
    });
}

Result<RunCode> CodeStore::codeOf(const RunManifests& manifests) const {
    const auto* spec = specOf<ImplementationSpec>(manifests.implementation);
    if (spec == nullptr) {
        return RunCode();
    }
    const auto slug = slugOf(spec->summary.digest);
    if (!slug) {
        return slug.error();
    }
    RunCode code{spec->source, spec->links, *slug};
    if (spec->repository) {
        code.links.push_back(*spec->repository);
    }
    return database_->guarded([&] {
        // A damaged copy counts as none, so that it can be downloaded again.
        for (auto& saved : code.file ? loadTable<PublishedCode>(*database_, "digest = ?", code.file->digest)
                                     : std::vector<PublishedCode>()) {
            if (Digest::of(saved.content) == code.file->digest) {
                code.saved = std::move(saved);
            }
        }
        return code;
    });
}

Result<Done> CodeStore::keep(const PublishedCode& code) {
    return database_->writing([&] {
        TableWriter<PublishedCode>(*database_).put(code, OnConflict::Replace);
        return Done();
    });
}

} // namespace ks
