// Once released, a step is frozen: a change is one more step.
#include "models/library/migrations.h"

#include <array>

namespace ks {
namespace {

constexpr const char* toSchema1 = R"sql(
CREATE TABLE imports (
    id INTEGER PRIMARY KEY, file TEXT NOT NULL, imported_at TEXT NOT NULL, catalog_date TEXT);
CREATE TABLE manifests (
    id INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, kind TEXT NOT NULL,
    origin INTEGER NOT NULL, -- 0 a file, 1 a run page, 2 the catalog
    json TEXT NOT NULL);
CREATE TABLE import_manifests (
    import INTEGER NOT NULL REFERENCES imports, manifest INTEGER NOT NULL REFERENCES manifests,
    PRIMARY KEY (import, manifest)) WITHOUT ROWID;

-- Derived from the manifests, so that opening a library parses no JSON.
CREATE TABLE operations (
    manifest INTEGER PRIMARY KEY REFERENCES manifests, digest BLOB NOT NULL,
    name TEXT NOT NULL, family TEXT NOT NULL);
CREATE TABLE workloads (
    manifest INTEGER PRIMARY KEY REFERENCES manifests, digest BLOB NOT NULL,
    operation BLOB NOT NULL, correctness BLOB NOT NULL, is_suite INTEGER NOT NULL, label TEXT NOT NULL);
CREATE TABLE implementations (
    manifest INTEGER PRIMARY KEY REFERENCES manifests, digest BLOB NOT NULL,
    title TEXT NOT NULL, revision TEXT, has_source INTEGER NOT NULL);
CREATE TABLE protocols (
    manifest INTEGER PRIMARY KEY REFERENCES manifests, digest BLOB NOT NULL,
    harness TEXT NOT NULL, version TEXT);
CREATE TABLE environments (
    manifest INTEGER PRIMARY KEY REFERENCES manifests, digest BLOB NOT NULL,
    product TEXT NOT NULL, architecture TEXT NOT NULL, form_factor TEXT, framework TEXT);
CREATE TABLE runs (
    manifest INTEGER PRIMARY KEY REFERENCES manifests, digest BLOB NOT NULL,
    implementation BLOB NOT NULL, workload BLOB NOT NULL, protocol BLOB NOT NULL, environment BLOB NOT NULL,
    title TEXT NOT NULL, status TEXT NOT NULL, observed_at TEXT NOT NULL,
    metric TEXT, statistic TEXT, unit TEXT, value REAL, samples INTEGER, low_ns REAL, high_ns REAL,
    has_raw_evidence INTEGER NOT NULL, source TEXT, benchmark TEXT, external_id TEXT,
    sol_score REAL, speedup REAL, faster_cases REAL, total_cases REAL);

-- Stated beside the manifests.
CREATE TABLE sources (
    slug TEXT PRIMARY KEY, name TEXT NOT NULL, attribution TEXT, license TEXT, terms TEXT, url TEXT);
CREATE TABLE projects (slug TEXT PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE authorships (
    manifest INTEGER PRIMARY KEY REFERENCES manifests, digest BLOB NOT NULL, project TEXT NOT NULL);
CREATE TABLE operation_listings (
    manifest INTEGER PRIMARY KEY REFERENCES manifests, digest BLOB NOT NULL,
    name TEXT, tags TEXT NOT NULL); -- one tag to a line
CREATE TABLE run_listings (
    manifest INTEGER PRIMARY KEY REFERENCES manifests, digest BLOB NOT NULL,
    id TEXT, source TEXT, comparison_key BLOB, published_at TEXT, replications INTEGER NOT NULL,
    rerun INTEGER NOT NULL, retracted_at TEXT, retraction_reason TEXT, supersedes_id TEXT);
CREATE TABLE run_pages (
    manifest INTEGER PRIMARY KEY REFERENCES manifests, digest BLOB NOT NULL,
    id TEXT, rank INTEGER, key_prefix TEXT, published_on TEXT, implementation TEXT, project TEXT,
    revision TEXT, workload TEXT, operation_title TEXT, source_name TEXT,
    retracted INTEGER NOT NULL, superseded INTEGER NOT NULL);
)sql";

constexpr const char* toSchema2 = R"sql(
-- For searching. Lists have one item to a line.
ALTER TABLE operations ADD dtypes TEXT;
ALTER TABLE operations ADD shapes TEXT;
ALTER TABLE operations ADD layouts TEXT;
ALTER TABLE operations ADD constants TEXT;
ALTER TABLE operations ADD derived TEXT;
ALTER TABLE workloads ADD cases TEXT;
ALTER TABLE workloads ADD dtypes TEXT;
ALTER TABLE workloads ADD shapes TEXT;
ALTER TABLE workloads ADD layouts TEXT;
ALTER TABLE implementations ADD installable INTEGER;
ALTER TABLE implementations ADD language TEXT;
ALTER TABLE implementations ADD interface TEXT;
ALTER TABLE implementations ADD license TEXT;
ALTER TABLE environments ADD cuda_toolkit TEXT;

-- For looking behind an import, and removing it.
ALTER TABLE imports ADD batch INTEGER; -- the first of the files that were imported together
ALTER TABLE import_manifests ADD brought INTEGER NOT NULL DEFAULT 1; -- bits: 1 manifest, 2 page, 4 columns
UPDATE import_manifests SET brought = 5 WHERE import IN (
    SELECT id FROM imports WHERE catalog_date IS NOT NULL
    UNION SELECT import FROM import_manifests JOIN operation_listings USING (manifest)
    UNION SELECT import FROM import_manifests JOIN authorships USING (manifest));
UPDATE import_manifests SET brought = brought | 2
    WHERE manifest IN (SELECT manifest FROM run_pages)
    AND import IN (SELECT id FROM imports WHERE catalog_date IS NULL);
CREATE TABLE replaced_listings (
    import INTEGER NOT NULL, manifest INTEGER NOT NULL, digest BLOB NOT NULL,
    id TEXT, source TEXT, comparison_key BLOB, published_at TEXT, replications INTEGER NOT NULL,
    rerun INTEGER NOT NULL, retracted_at TEXT, retraction_reason TEXT, supersedes_id TEXT,
    PRIMARY KEY (import, manifest));

-- The user's own. A note names its run by digest, and outlives it.
CREATE TABLE notes (
    id TEXT PRIMARY KEY, run BLOB NOT NULL, kind TEXT NOT NULL, text TEXT NOT NULL,
    measured_ns INTEGER, link TEXT, author TEXT, created_at TEXT NOT NULL, updated_at TEXT NOT NULL,
    versions TEXT NOT NULL);
CREATE TABLE saved_searches (name TEXT PRIMARY KEY, query TEXT NOT NULL);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
)sql";

constexpr std::array steps{toSchema1, toSchema2};

} // namespace

std::span<const char* const> migrations() {
    return steps;
}

} // namespace ks
