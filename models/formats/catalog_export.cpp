#include "models/formats/catalog_export.h"

#include "models/base/byte_source.h"
#include "models/base/text.h"
#include "models/catalog/records/comparison_key.h"
#include "models/formats/bundle_tables.h"
#include "models/formats/registry.h"
#include "models/formats/run_bundle.h"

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

/// Whatever shape its two columns have, a run stays retracted.
void decodeRetraction(const Field& row, RunReview& review) {
    const Field date = row.nullable("retractedAt");
    const Field reason = row.nullable("retractionReason");
    review.retractedAt = date.instant();
    if (reason && reason.value()->type == JsonType::Object) {
        review.retractionReason = reason.required("reason").optionalText();
        review.retractedBy = reason.nullable("actor").optionalText();
    } else {
        review.retractionReason = reason.optionalText();
    }
    if (date && !review.retracted()) {
        review.retractionReason = "";
    }
}

RunListing decodeListing(const Field& row) {
    RunReview review{.replications =
                         row.nullable("independentReplicationCount").integer(notNegative).value_or(0),
                     .rerunByKernelIndex = row.nullable("reproducedByKernelindex").boolean().value_or(false),
                     .supersedesId = row.nullable("supersedesId").optionalText()};
    decodeRetraction(row, review);
    return {.id = row.nullable("id").optionalText(),
            .source = row.nullable("sourceId").optionalText(),
            .comparisonKey = row.nullable("comparisonKey").digest(),
            .publishedAt = row.nullable("publishedAt").instant(),
            .review = Shared<RunReview>::unlessBlank(review)};
}

ServingListing decodeServingListing(const Field& row) {
    RunReview review;
    decodeRetraction(row, review);
    const auto date = review.retractedAt ? review.retractedAt->date() : "";
    return {row.nullable("id").optionalText(), row.nullable("sourceId").optionalText(),
            row.nullable("cohortKey").digest(), row.nullable("publishedAt").instant(),
            review.retracted() ? std::optional(joined({date, review.retractionReason.value_or("")}))
                               : std::nullopt};
}

OperationListing decodeOperationListing(const Field& row) {
    OperationListing listing{.name = row.nullable("name").optionalText(),
                             .slug = row.nullable("slug").optionalText(),
                             .family = row.nullable("family").optionalText()};
    for (const auto& tag : row.nullable("tags").items()) {
        if (auto text = tag.optionalText()) {
            listing.tags.push_back(std::move(*text));
        }
    }
    return listing;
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
    // Text may stand around an export, but between two rows it is a damaged row.
    for (const auto line : std::exchange(strayLines_, {})) {
        log_.refuse(line, "this line of the export is not JSON. Download the export again");
    }
    Findings findings;
    const Field line(&record.value, findings);
    const auto table = line.required("table").text();
    Findings tolerated;
    const Field strict = line.required("row");
    const Row row{strict, Field(strict.value(), tolerated)};
    const JsonValue* manifest = strict.value()->find("manifest");

    // Tables come and go, so one that is new is judged by its manifests.
    if (ServingRows::takes(table, manifest)) {
        serving_.read(record, row.strict, decodeServingListing(row.columns));
        log_.tolerate(record, tolerated);
    } else if (table == bundleHeadingTable) {
        readHeading(record, row);
    } else if (table == bundleProjectsTable) {
        readProject(record, row);
    } else if (table == "sources") {
        readSource(record, row);
    } else if (table == aliasesTable) {
        readAlias(record, row);
    } else if (table == "benchmark_runs" || (manifest != nullptr && manifest->find("run") != nullptr)) {
        readRun(record, row);
    } else if (std::ranges::count(manifestTables, table) > 0 ||
               (manifest != nullptr && manifest->find("kind") != nullptr)) {
        readManifest(record, row);
    } else {
        log_.accept(record, findings);
    }
    if (origin_ == Origin::Catalog) {
        noteDates(*strict.value());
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

bool CatalogExportReader::accept(const RecordAt& record, const Row& row) {
    if (!log_.accept(record, row.strict.findings())) {
        return false;
    }
    log_.tolerate(record, row.columns.findings());
    return true;
}

void CatalogExportReader::readHeading(const RecordAt& record, const Row& row) {
    if (row.strict.required("version").integer() > bundleVersion) {
        throw UnreadableInput("a newer Kernelscope wrote this bundle. Upgrade to import it", record.line);
    }
    origin_ = Origin::File;
    accept(record, row);
}

void CatalogExportReader::readProject(const RecordAt& record, const Row& row) {
    const Project project{row.strict.required("slug").text(), row.strict.required("name").text(),
                          row.columns.nullable("kind").optionalText()};
    if (accept(record, row)) {
        columns_.projects.push_back(project);
        projectSlugs_[project.slug] = project.slug;
    }
}

void CatalogExportReader::readSource(const RecordAt& record, const Row& row) {
    const auto id = row.columns.nullable("id").text();
    const auto slug = row.strict.required("slug").text();
    const Field policy = row.columns.nullable("policy");
    Source source{slug,
                  row.columns.nullable("name").optionalText().value_or(slug),
                  policy.nullable("attribution").optionalText(),
                  policy.nullable("license").optionalText(),
                  policy.nullable("terms").optionalText(),
                  policy.nullable("url").optionalText()};
    if (accept(record, row)) {
        sourceSlugs_[id] = slug;
        columns_.sources.push_back(std::move(source));
    }
}

void CatalogExportReader::readAlias(const RecordAt& record, const Row& row) {
    const auto operation = row.columns.required("operationId").optionalText();
    const auto alias = row.columns.required("alias").optionalText();
    if (accept(record, row) && operation && alias) {
        aliases_.emplace_back(*operation, *alias);
    }
}

void CatalogExportReader::readManifest(const RecordAt& record, const Row& row) {
    auto manifest = decodeManifest(row.strict.required("manifest"));
    if (manifest) {
        checkStatedDigest(row.strict.nullable(digestColumn(manifest->kind)), *manifest);
    }
    if (!log_.accept(record, row.strict.findings()) || !manifest) {
        return;
    }

    const Field& columns = row.columns;
    if (const auto* project = std::get_if<Project>(&manifest->spec)) {
        const auto kind = columns.nullable("kind").optionalText();
        columns_.projects.push_back({columns.nullable("slug").optionalText().value_or(project->slug),
                                     columns.nullable("name").optionalText().value_or(project->name),
                                     kind ? kind : project->kind});
        projectSlugs_[columns.nullable("id").text()] = columns_.projects.back().slug;
    } else if (manifest->kind == Kind::OperationSpec) {
        if (auto listing = decodeOperationListing(columns); listing.name || origin_ == Origin::Catalog) {
            listing.digest = manifest->digest;
            operationPlaces_[columns.nullable("id").text()] = columns_.operations.size();
            columns_.operations.push_back(std::move(listing));
        }
    } else if (manifest->kind == Kind::ImplementationRevision) {
        columns_.implementations.push_back({manifest->digest, columns.nullable("projectId").text(),
                                            columns.nullable("role").optionalText(),
                                            columns.nullable("sourceAvailable").boolean().value_or(false)});
        if (auto slug = columns.nullable("slug").optionalText();
            slug && std::get<ImplementationSpec>(manifest->spec).source) {
            columns_.slugs.push_back({manifest->digest, std::move(*slug)});
        }
    }
    log_.tolerate(record, columns.findings());
    sink_.takeManifest(std::move(*manifest), origin_);
}

void CatalogExportReader::readRun(const RecordAt& record, const Row& row) {
    auto bundle = decodeRunBundle(row.strict.required("manifest"), &memo_);
    if (bundle) {
        checkStatedDigest(row.strict.nullable("runDigest"), bundle->run);
        // A value that is no digest is ignored. One that is the digest of another manifest shows that the row
        // was altered.
        for (const auto& [key, manifest] : {std::pair{"protocolKey", bundle->protocol.get()},
                                            {"environmentKey", bundle->environment.get()}}) {
            if (const auto stated = row.columns.nullable(key).digest();
                stated && *stated != manifest->digest) {
                checkStatedDigest(row.strict.nullable(key), *manifest);
            }
        }
    }
    ListedRun run{.listing = decodeListing(row.columns),
                  .page = decodePage(row.columns.nullable("kernelscopePage")),
                  .correctnessKey = row.columns.nullable("correctnessKey").digest(),
                  .line = record.lineOf(record.value)};
    if (!accept(record, row) || !bundle) {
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

bool CatalogExportReader::finish() {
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
    for (auto& listing : columns_.implementations) {
        const auto slug = listing.project.empty() ? projectSlugs_.end() : projectSlugs_.find(listing.project);
        listing.project = slug != projectSlugs_.end() ? slug->second : "";
    }
    std::erase_if(columns_.implementations, [](const ImplementationListing& listing) {
        return listing.project.empty() && !listing.role && !listing.sourceAvailable;
    });
    for (const auto& [operation, alias] : aliases_) {
        if (const auto place = operationPlaces_.find(operation); place != operationPlaces_.end()) {
            columns_.operations[place->second].aliases.push_back(alias);
        }
    }
    sink_.addCatalog(columns_);
    sink_.addServing(serving_.finish(sourceSlugs_));
    return true;
}

const Format catalogFormat{"catalog", "catalog exports",
                           "KernelIndex's export, or a bundle of chosen runs: lines of table and row",
                           DocumentFormat{CatalogExportReader::canRead, readerOf<CatalogExportReader>}};

} // namespace ks
