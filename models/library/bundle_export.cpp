#include "models/library/bundle_export.h"

#include "models/base/json_writing.h"
#include "models/formats/board_reader.h"
#include "models/formats/bundle_tables.h"
#include "models/library/catalog_store.h"
#include "models/library/code_store.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_set>

namespace ks {
namespace {

std::string retractionReasonOf(const RunReview& review) {
    return review.retractedBy
               ? JsonObject().add("reason", review.retractionReason).add("actor", review.retractedBy).text()
               : jsonOf(review.retractionReason);
}

class BundleWriter {
public:
    BundleWriter(const Library& library, const Snapshot& snapshot, std::span<const Run* const> runs)
        : library_(library), runs_(runs.begin(), runs.end()) {
        addRow(bundleHeadingTable, JsonObject()
                                       .add("version", bundleVersion)
                                       .add("exportedAt", Instant::at(currentTime()))
                                       .add("catalogDate", snapshot.catalogDate()));
    }

    void add(const Run& run) {
        if (!isNew(run.digest().hex())) {
            return;
        }
        addSource(run.source);
        addWorkload(*run.group);
        addBoardRows(run);
        if (run.listedOnly) {
            return;
        }
        addOwnSuite(run);
        addImplementation(run);
        const RunRecord& record = *run.record;
        JsonObject row;
        row.add("runDigest", run.digest());
        if (const auto* listing = run.listing) {
            row.add("id", listing->id)
                .add("sourceId", listing->source)
                .add("comparisonKey", listing->comparisonKey)
                .add("publishedAt", listing->publishedAt)
                .add("independentReplicationCount", listing->review->replications)
                .add("reproducedByKernelindex", listing->review->rerunByKernelIndex)
                .add("retractedAt", listing->review->retractedAt)
                .addRaw("retractionReason", retractionReasonOf(*listing->review))
                .add("supersedesId", listing->review->supersedesId);
        }
        addPage(row, run);
        addRow("benchmark_runs",
               row.add("manifest", JsonObject()
                                       .addRaw("run", manifest(record.digest))
                                       .addRaw("protocol", manifest(record.protocol))
                                       .addRaw("environment", manifest(record.environment))));
    }

    Result<std::string> finish() { return failure_ ? Result<std::string>(*failure_) : std::move(text_); }

private:
    bool isNew(const std::string& name) { return written_.insert(name).second; }

    void addRow(std::string_view table, const JsonObject& row) {
        text_ += JsonObject().add("table", table).add("row", row).text() + '\n';
    }

    const std::string& manifest(const Digest& digest) {
        const auto [place, isFirst] = manifests_.try_emplace(digest);
        if (isFirst) {
            const auto json = library_.catalog().manifestJson(digest);
            if (!json) {
                failure_ = json.error();
            } else if (json->empty() || StoredManifest::from(*json).computed != digest) {
                failure_ =
                    Problem{.message = fmt::format(
                                "the manifest {} is {}, so no bundle was made. Import the file that has it",
                                digest.brief(), json->empty() ? "not in the library" : "damaged")};
            } else {
                place->second = *json;
            }
        }
        return place->second;
    }

    void addBoardRows(const Run& run) {
        if (const auto* problem = run.group->problem;
            problem != nullptr && isNew("bounds " + problem->suite.hex())) {
            text_ += bundleRowOf(*problem);
        }
        if (run.listedOnly && isNew("ranking " + run.group->hash.hex())) {
            text_ += bundleRowOf(*run.group->ranking);
        }
        // An entry that maps to another run would bring that one along.
        if (run.entry != nullptr && run.entry->run.value_or(run.digest()) == run.digest()) {
            text_ += bundleRowOf(*run.entry);
        }
    }

    void addSource(const Source* source) {
        if (source != nullptr && isNew("source " + source->slug)) {
            addRow("sources", JsonObject()
                                  .add("id", source->slug)
                                  .add("slug", source->slug)
                                  .add("name", source->name)
                                  .add("policy", JsonObject()
                                                     .add("attribution", source->attribution)
                                                     .add("license", source->license)
                                                     .add("terms", source->terms)
                                                     .add("url", source->url)));
        }
    }

    void addWorkload(const Group& group) {
        if (group.definition != nullptr && isNew(group.definition->digest.hex())) {
            JsonObject row;
            if (const auto* listing = group.operationListing) {
                row.add("name", listing->name)
                    .add("tags", listing->tags)
                    .add("slug", listing->slug)
                    .add("family", listing->family)
                    .add("id", listing->digest);
                for (const auto& alias : listing->aliases) {
                    addRow(aliasesTable,
                           JsonObject().add("operationId", listing->digest).add("alias", alias));
                }
            }
            addRow("operations", row.add("semanticDigest", group.definition->digest)
                                     .addRaw("manifest", manifest(group.definition->digest)));
        }
        if (group.workload != nullptr && isNew(group.workload->digest.hex())) {
            addRow("workloads", JsonObject()
                                    .add("workloadDigest", group.workload->digest)
                                    .addRaw("manifest", manifest(group.workload->digest)));
        }
    }

    /// A run can stand in the group of another suite of its problem.
    void addOwnSuite(const Run& run) {
        if (run.group->workload == nullptr || run.group->workload->digest == *run.record->workload) {
            return;
        }
        const auto manifests = library_.catalog().manifestsOf(run);
        for (const auto& [table, part] :
             {std::pair{"operations", &RunManifests::operation}, {"workloads", &RunManifests::workload}}) {
            const auto& stored = manifests ? (*manifests).*part : std::nullopt;
            if (stored && isNew(stored->computed.hex())) {
                addRow(table, JsonObject().addRaw("manifest", stored->json));
            }
        }
    }

    void addImplementation(const Run& run) {
        const auto project = run.author != nullptr ? run.author->project : std::nullopt;
        if (project && isNew("project " + *project)) {
            addRow(bundleProjectsTable, JsonObject()
                                            .add("slug", project)
                                            .add("name", run.author->name)
                                            .add("kind", run.author->kind));
        }
        if (run.implementation != nullptr && isNew(run.implementation->digest.hex())) {
            const auto slug = library_.code().slugOf(run.implementation->digest);
            failure_ = slug ? failure_ : slug.error();
            addRow("implementations", JsonObject()
                                          .add("slug", slug ? *slug : std::nullopt)
                                          .add("projectId", project)
                                          .add("role", run.implementation->role)
                                          .add("sourceAvailable", run.implementation->hasSource)
                                          .add("implementationDigest", run.implementation->digest)
                                          .addRaw("manifest", manifest(run.implementation->digest)));
        }
    }

    /// A run that travels without its betters takes its rank in the catalog along, so that it isn't crowned.
    /// It counts until a catalog lists the run there.
    void addPage(JsonObject& row, const Run& run) const {
        RunPage page = run.page != nullptr ? *run.page : RunPage();
        const auto staysBehind = [&](const Run* other) {
            return other->rank && other->rank < run.rank && !runs_.contains(other);
        };
        if (!page.rank && (run.listing != nullptr || run.entry != nullptr) &&
            std::ranges::any_of(run.group->runs, staysBehind)) {
            page.rank = run.rank;
        }
        if (run.page == nullptr && !page.rank && !run.superseded) {
            return;
        }
        JsonObject object;
        object.add("rank", page.rank).add("retracted", page.retracted).add("superseded", run.superseded);
        for (const auto& [name, member] : pageTexts) {
            if (page.*member) {
                object.add(name, page.*member);
            }
        }
        row.add("kernelscopePage", object);
    }

    const Library& library_;
    std::unordered_set<const Run*> runs_;
    std::unordered_set<std::string> written_;
    std::unordered_map<Digest, std::string> manifests_;
    std::optional<Problem> failure_;
    std::string text_;
};

} // namespace

Result<std::string> bundleOf(const Library& library, const Snapshot& snapshot,
                             std::span<const Run* const> runs) {
    if (std::ranges::any_of(runs, &Run::fictional)) {
        return Problem{.message = "the sample's fictional runs can't be put in a bundle"};
    }
    BundleWriter writer(library, snapshot, runs);
    for (const Run* run : runs) {
        writer.add(*run);
    }
    return writer.finish();
}

} // namespace ks
