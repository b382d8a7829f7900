#include "models/formats/catalog_export.h"

#include "models/formats/bundle_tables.h"
#include "models/formats/byte_source.h"
#include "models/formats/run_bundle.h"
#include "models/records/comparison_key.h"
#include "models/records/text.h"

#include <algorithm>

namespace ks {
namespace {

constexpr std::array<std::string_view, 4> manifestTables{"projects", "operations", "workloads",
                                                         "implementations"};

const char* digestColumn(Kind kind) {
    switch (kind) {
    case Kind::OperationSpec:
        return "semanticDigest";
    case Kind::WorkloadCase:
    case Kind::WorkloadSuite:
        return "workloadDigest";
    case Kind::ImplementationRevision:
        return "implementationDigest";
    default:
        return "digest";
    }
}

RunListing decodeListing(const Field& row) {
    return {.id = row.nullable("id").optionalText(),
            .source = row.nullable("sourceId").optionalText(),
            .comparisonKey = row.nullable("comparisonKey").digest(),
            .publishedAt = row.nullable("publishedAt").instant(),
            .review = Shared<RunReview>::unlessBlank(
                {.replications = row.nullable("independentReplicationCount").integer(notNegative).value_or(0),
                 .rerunByKernelIndex = row.nullable("reproducedByKernelindex").boolean().value_or(false),
                 .retractedAt = row.nullable("retractedAt").instant(),
                 .retractionReason = row.nullable("retractionReason").optionalText(),
                 .supersedesId = row.nullable("supersedesId").optionalText()})};
}

std::optional<RunPage> decodePage(const Field& field) {
    if (!field) {
        return std::nullopt;
    }
    RunPage page{.rank = field.nullable("rank").integer(positive),
                 .retracted = field.nullable("retracted").boolean().value_or(false),
                 .superseded = field.nullable("superseded").boolean().value_or(false)};
    for (const auto& [name, member] : pageTexts) {
        page.*member = field.nullable(name).optionalText();
    }
    return page;
}

} // namespace

bool CatalogExportReader::canRead(const JsonValue& value) {
    return value.find("table") != nullptr && value.find("row") != nullptr;
}

void CatalogExportReader::read(const RecordAt& record) {
    started_ = true;
    Findings findings;
    const Field line(&record.value, findings);
    const auto table = line.required("table").text();
    const Field row = line.required("row");
    const JsonValue* manifest = row.value()->find("manifest");

    // Tables come and go, so one that is new is judged by its manifests.
    if (table.starts_with("serving_") || table == "model_revisions") {
        servingRuns_ += table == "serving_runs" ? 1 : 0;
    } else if (table == bundleHeadingTable) {
        readHeading(record, row);
    } else if (table == bundleProjectsTable) {
        readProject(record, row);
    } else if (table == "sources") {
        readSource(record, row);
    } else if (table == "benchmark_runs" || (manifest != nullptr && manifest->find("run") != nullptr)) {
        readRun(record, row);
    } else if (std::ranges::count(manifestTables, table) > 0 ||
               (manifest != nullptr && manifest->find("kind") != nullptr)) {
        readManifest(record, row);
    } else {
        log_.accept(record, findings);
    }
    if (origin_ == Origin::Catalog) {
        noteDates(*row.value());
    }
}

void CatalogExportReader::noteDates(const JsonValue& row) {
    for (const auto* column : {"createdAt", "publishedAt", "retractedAt"}) {
        const JsonValue* value = row.find(column);
        // Instants of one export have one layout, so that they sort as text.
        if (value != nullptr && value->text > newestDate_) {
            if (auto instant = Instant::parse(value->text)) {
                columns_.date = std::move(instant);
                newestDate_ = value->text;
            }
        }
    }
}

void CatalogExportReader::readHeading(const RecordAt& record, const Field& row) {
    if (row.required("version").integer() > bundleVersion) {
        throw UnreadableInput("a newer Kernelscope wrote this bundle. Upgrade to import it", record.line);
    }
    origin_ = Origin::File;
    log_.accept(record, row.findings());
}

void CatalogExportReader::readProject(const RecordAt& record, const Field& row) {
    const Project project{row.required("slug").text(), row.required("name").text()};
    if (log_.accept(record, row.findings())) {
        columns_.projects.push_back(project);
        projectSlugs_[project.slug] = project.slug;
    }
}

void CatalogExportReader::readSource(const RecordAt& record, const Field& row) {
    const auto id = row.nullable("id").text();
    const auto slug = row.required("slug").text();
    const Field policy = row.nullable("policy");
    Source source{slug,
                  row.nullable("name").optionalText().value_or(slug),
                  policy.nullable("attribution").optionalText(),
                  policy.nullable("license").optionalText(),
                  policy.nullable("terms").optionalText(),
                  policy.nullable("url").optionalText()};
    if (log_.accept(record, row.findings())) {
        sourceSlugs_[id] = slug;
        columns_.sources.push_back(std::move(source));
    }
}

void CatalogExportReader::readManifest(const RecordAt& record, const Field& row) {
    auto manifest = decodeManifest(row.required("manifest"));
    if (manifest) {
        checkStatedDigest(row.nullable(digestColumn(manifest->kind)), *manifest);
    }
    const auto id = row.nullable("id").text();
    const auto slug = row.nullable("slug").optionalText();
    const auto name = row.nullable("name").optionalText();
    const auto projectId = row.nullable("projectId").optionalText();
    std::vector<std::string> tags;
    for (const auto& tag : row.nullable("tags").items()) {
        tags.push_back(tag.text());
    }
    if (!log_.accept(record, row.findings()) || !manifest) {
        return;
    }

    if (const auto* project = std::get_if<Project>(&manifest->spec)) {
        columns_.projects.push_back({slug.value_or(project->slug), name.value_or(project->name)});
        projectSlugs_[id] = columns_.projects.back().slug;
    } else if (manifest->kind == Kind::OperationSpec && (name || origin_ == Origin::Catalog)) {
        columns_.operations.push_back({manifest->digest, name, std::move(tags)});
    } else if (manifest->kind == Kind::ImplementationRevision && projectId) {
        columns_.authorships.push_back({manifest->digest, *projectId});
    }
    sink_.takeManifest(std::move(*manifest), origin_);
}

void CatalogExportReader::readRun(const RecordAt& record, const Field& row) {
    auto bundle = decodeRunBundle(row.required("manifest"), &memo_);
    if (bundle) {
        checkStatedDigest(row.nullable("runDigest"), bundle->run);
        checkStatedDigest(row.nullable("protocolKey"), *bundle->protocol);
        checkStatedDigest(row.nullable("environmentKey"), *bundle->environment);
    }
    ListedRun run{.listing = decodeListing(row),
                  .page = decodePage(row.nullable("kernelscopePage")),

                  .correctnessKey = row.nullable("correctnessKey").digest(),
                  .line = record.lineOf(record.value)};
    if (!log_.accept(record, row.findings()) || !bundle) {
        return;
    }

    sink_.addManifest(*bundle->protocol, origin_);
    sink_.addManifest(*bundle->environment, origin_);
    const auto workload = sink_.findWorkload(bundle->record().workload);
    run.manifest = std::move(bundle->run);
    if (workload) {
        keep(std::move(run), workload);
    } else {
        awaitingWorkload_.push_back(std::move(run));
    }
}

void CatalogExportReader::keep(ListedRun run, const std::optional<Workload>& workload) {
    const RunRecord& record = std::get<RunSpec>(run.manifest.spec).summary;
    if (const auto& stated = run.listing.comparisonKey;
        workload && stated && *stated != keyOf(record, *workload)) {
        log_.refuse(run.line, "/row/comparisonKey: " + keyMismatch(stated->hex(), record, *workload).value());
        return;
    }
    if (workload && run.correctnessKey && *run.correctnessKey != workload->correctness) {
        log_.refuse(run.line, "/row/correctnessKey: it is not the hash of the workload's correctness policy. "
                              "Get the record again from its source");
        return;
    }
    RunListing& listing = run.listing;
    listing.digest = record.digest;
    sink_.takeManifest(std::move(run.manifest), origin_);
    if (run.page) {
        run.page->digest = listing.digest;
        sink_.addPage(*run.page);
    }
    if (origin_ != Origin::Catalog && !listing.comparisonKey && !listing.id) {
        return;
    }
    if (const auto slug = sourceSlugs_.find(listing.source.value_or(""));
        listing.source && slug != sourceSlugs_.end()) {
        listing.source = slug->second;
        sink_.addListing(listing);
    } else {
        columns_.runs.push_back(std::move(listing));
    }
}

/// A group's runs mostly come close together, so the keys of the last few groups are kept.
const Digest& CatalogExportReader::keyOf(const RunRecord& run, const Workload& workload) {
    auto& known = recentKeys_[std::hash<Digest>()(run.workload) % recentKeys_.size()];
    if (!known || !inSameGroup(known->first, run)) {
        known.emplace(run, comparisonKey(run, workload));
    }
    return known->second;
}

void CatalogExportReader::finish() {
    if (!started_) {
        return;
    }
    std::int64_t unchecked = 0;
    for (auto& run : awaitingWorkload_) {
        const auto workload = sink_.findWorkload(std::get<RunSpec>(run.manifest.spec).summary.workload);
        unchecked += workload ? 0 : 1;
        keep(std::move(run), workload);
    }
    if (unchecked > 0) {
        log_.warn(std::nullopt,
                  "no workload was found for " + counted(unchecked, "run") +
                      ", whose comparison keys stay provisional and unchecked. Import a whole export");
    }
    for (auto& run : columns_.runs) {
        const auto slug = run.source ? sourceSlugs_.find(*run.source) : sourceSlugs_.end();
        run.source = slug != sourceSlugs_.end() ? std::optional(slug->second) : std::nullopt;
    }
    std::erase_if(columns_.authorships,
                  [&](const Authorship& link) { return !projectSlugs_.contains(link.project); });
    for (auto& link : columns_.authorships) {
        link.project = projectSlugs_.at(link.project);
    }
    sink_.addCatalog(columns_);
}

} // namespace ks
