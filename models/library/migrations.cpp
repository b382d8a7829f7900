// Once released, a step is frozen: a change is one more step.
#include "models/library/migrations.h"

#include "models/library/trial_rows.h"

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
ALTER TABLE workloads ADD axis_names TEXT;
ALTER TABLE workloads ADD axis_values TEXT;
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

-- The user's own results. Lists of times are separated by spaces, and each text of a list follows its length.
CREATE TABLE trials (
    id INTEGER PRIMARY KEY AUTOINCREMENT, operation TEXT NOT NULL, solution TEXT NOT NULL, gpu TEXT,
    observed_at TEXT, harness TEXT, harness_version TEXT, timer TEXT, libraries TEXT NOT NULL,
    details TEXT NOT NULL, file TEXT, name TEXT, note TEXT NOT NULL, added_at TEXT NOT NULL,
    fingerprint BLOB UNIQUE); -- of its traces, if it came from a file
CREATE TABLE trial_cases (
    trial INTEGER NOT NULL REFERENCES trials, uuid TEXT, axes TEXT NOT NULL, status TEXT NOT NULL,
    latency_ns REAL, samples_ns TEXT NOT NULL, reference_ns REAL, max_absolute_error REAL,
    max_relative_error REAL, output_not_finite INTEGER NOT NULL, log TEXT NOT NULL, sm_clock_mhz INTEGER,
    throttling TEXT);
CREATE INDEX trial_cases_by_trial ON trial_cases (trial);
CREATE TABLE trial_changes (revision INTEGER PRIMARY KEY AUTOINCREMENT, trial INTEGER NOT NULL UNIQUE);
CREATE TABLE removed_trials (fingerprint BLOB PRIMARY KEY); -- so that a watched folder doesn't bring them back
CREATE TABLE calibrations (gpu TEXT PRIMARY KEY, factor REAL NOT NULL);

-- What each import of leaderboard replies said.
CREATE TABLE board_problems (
    import INTEGER NOT NULL REFERENCES imports, suite BLOB NOT NULL, kernel_id INTEGER NOT NULL,
    problem TEXT NOT NULL, gpu_types TEXT NOT NULL, baselines_ns TEXT NOT NULL, bounds_ns TEXT NOT NULL);
CREATE TABLE board_entries (
    import INTEGER NOT NULL REFERENCES imports, id INTEGER NOT NULL, kernel_id INTEGER NOT NULL,
    problem TEXT NOT NULL, username TEXT NOT NULL, status TEXT NOT NULL, correct INTEGER NOT NULL,
    disqualified INTEGER NOT NULL, reason TEXT, latency_ms REAL, sol_score REAL, speedup REAL,
    faster_cases REAL, total_cases REAL, gpu TEXT, stack TEXT, worker TEXT, observed_at TEXT,
    run BLOB); -- null while it waits for its problem, or if it doesn't rank
CREATE INDEX board_entries_by_id ON board_entries (id);
CREATE TABLE board_totals (
    import INTEGER NOT NULL REFERENCES imports, problem TEXT NOT NULL, entries INTEGER NOT NULL,
    imported_at TEXT NOT NULL);
)sql";

constexpr const char* toSchema3 = R"sql(
ALTER TABLE implementations ADD role TEXT;
ALTER TABLE protocols ADD variant TEXT;
ALTER TABLE protocols ADD notes TEXT;

ALTER TABLE projects ADD kind TEXT;
ALTER TABLE authorships RENAME TO implementation_listings;
ALTER TABLE implementation_listings ADD role TEXT;
ALTER TABLE implementation_listings ADD source_available INTEGER NOT NULL DEFAULT 0;
ALTER TABLE operation_listings ADD slug TEXT;
ALTER TABLE operation_listings ADD family TEXT;
ALTER TABLE operation_listings ADD aliases TEXT NOT NULL DEFAULT '';
ALTER TABLE run_listings ADD retracted_by TEXT;
ALTER TABLE replaced_listings ADD retracted_by TEXT;
ALTER TABLE imports ADD read_whole_by INTEGER; -- the export reader's revision, unless it refused rows

CREATE TABLE board_counts (
    import INTEGER NOT NULL REFERENCES imports, problem TEXT NOT NULL, kernel_id INTEGER NOT NULL,
    submissions INTEGER NOT NULL, imported_at TEXT NOT NULL);
CREATE TABLE board_rankings (
    id INTEGER PRIMARY KEY, import INTEGER NOT NULL REFERENCES imports, problem TEXT NOT NULL,
    kernel_id INTEGER NOT NULL, gpu TEXT NOT NULL, stack TEXT NOT NULL, stack_assumed INTEGER NOT NULL,
    obtained_at TEXT NOT NULL, protocol BLOB NOT NULL, environment BLOB NOT NULL);
CREATE TABLE board_ranking_rows (
    ranking INTEGER NOT NULL REFERENCES board_rankings, rank INTEGER NOT NULL, username TEXT NOT NULL,
    sol_score REAL NOT NULL, latency_ns REAL NOT NULL, speedup REAL, faster_cases REAL, total_cases REAL);
CREATE INDEX board_ranking_rows_by_ranking ON board_ranking_rows (ranking);
-- So that refreshing all problems can go on where it stopped.
CREATE TABLE board_refreshes (problem TEXT PRIMARY KEY, refreshed_at TEXT NOT NULL);
)sql";

constexpr const char* toSchema4 = R"sql(
ALTER TABLE trials ADD profiled INTEGER NOT NULL DEFAULT 0;
ALTER TABLE trials ADD commit_hash TEXT;
ALTER TABLE trials ADD dirty INTEGER;
ALTER TABLE trials ADD sweep TEXT;
ALTER TABLE trials ADD compiler_flags TEXT NOT NULL DEFAULT '';
-- What a list needs of the cases. These two and trial_contents.cases are protobuf messages.
ALTER TABLE trials ADD parameters BLOB;
ALTER TABLE trials ADD times BLOB;
CREATE INDEX trials_by_file ON trials (file);
CREATE TABLE trial_contents (trial INTEGER PRIMARY KEY REFERENCES trials, cases BLOB NOT NULL);

CREATE TABLE source_texts (digest BLOB PRIMARY KEY, text TEXT NOT NULL);
CREATE TABLE trial_sources (
    trial INTEGER NOT NULL REFERENCES trials, path TEXT NOT NULL, digest BLOB NOT NULL REFERENCES source_texts);
CREATE INDEX trial_sources_by_trial ON trial_sources (trial);
CREATE INDEX trial_sources_by_digest ON trial_sources (digest);

-- The wordings of one note share its run, its time of writing and its first version.
CREATE INDEX notes_by_origin ON notes (run, created_at, substr(versions, 1, 8));
)sql";

constexpr const char* toSchema5 = R"sql(
ALTER TABLE trials ADD chosen_operation TEXT;
ALTER TABLE trials ADD pinned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE removed_trials ADD file TEXT;
)sql";

constexpr const char* toSchema6 = R"sql(
ALTER TABLE workloads ADD uuid_start INTEGER NOT NULL DEFAULT 0;
-- Lists have one item to a line.
CREATE TABLE known_tables (
    heading TEXT PRIMARY KEY, axes TEXT NOT NULL, value_columns TEXT NOT NULL, unit TEXT, gpu TEXT, operation TEXT);
CREATE TABLE attached_launches (
    trial INTEGER NOT NULL, case_key TEXT NOT NULL, profile INTEGER NOT NULL, launch INTEGER NOT NULL,
    PRIMARY KEY (trial, case_key));
)sql";

constexpr const char* toSchema7 = R"sql(
ALTER TABLE operations ADD tensors TEXT;
CREATE TABLE implementation_slugs (
    manifest INTEGER PRIMARY KEY REFERENCES manifests, digest BLOB NOT NULL, slug TEXT NOT NULL);
CREATE TABLE problem_definitions (
    import INTEGER NOT NULL REFERENCES imports, name TEXT NOT NULL COLLATE NOCASE, level TEXT, model TEXT,
    constants TEXT NOT NULL, derived TEXT NOT NULL, tensors TEXT NOT NULL, axis_names TEXT, axis_values TEXT,
    description TEXT, reference TEXT, definition_json TEXT, workload_lines TEXT);
CREATE INDEX problem_definitions_by_name ON problem_definitions (name);
CREATE TABLE serving_manifests (digest BLOB PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE serving_listings (
    import INTEGER NOT NULL REFERENCES imports, digest BLOB NOT NULL, listed INTEGER NOT NULL, run_id TEXT,
    source TEXT, cohort_key BLOB, published_at TEXT, retraction TEXT, PRIMARY KEY (import, digest)) WITHOUT ROWID;
-- The user's own.
CREATE TABLE downloaded_code (
    digest BLOB PRIMARY KEY, license TEXT, attribution TEXT, downloaded_at TEXT NOT NULL, content TEXT NOT NULL);
CREATE TABLE gpu_peaks (
    name TEXT PRIMARY KEY, gb_per_s REAL NOT NULL, fp4 REAL, fp8 REAL, bf16 REAL, tf32 REAL, fp32 REAL, fp64 REAL,
    cache_mib REAL, multiprocessors INTEGER);
CREATE TABLE formulas (operation TEXT PRIMARY KEY, bytes TEXT, flops TEXT, precision TEXT);
-- The runner's. A sweep's compiles have no job.
CREATE TABLE compiles (id INTEGER PRIMARY KEY AUTOINCREMENT, job TEXT, source BLOB NOT NULL);
CREATE INDEX compiles_by_job ON compiles (job);
CREATE TABLE compiled_kernels (
    compile INTEGER NOT NULL REFERENCES compiles, name TEXT NOT NULL, architecture TEXT NOT NULL,
    registers INTEGER NOT NULL, spill_bytes INTEGER NOT NULL, stack_bytes INTEGER NOT NULL,
    shared_bytes INTEGER NOT NULL, occupancy REAL, block_threads INTEGER, block_is_stated INTEGER NOT NULL);
CREATE INDEX compiled_kernels_by_compile ON compiled_kernels (compile);
CREATE TABLE sweeps (
    id INTEGER PRIMARY KEY AUTOINCREMENT, key BLOB NOT NULL, operation TEXT NOT NULL, solution TEXT NOT NULL,
    started_at TEXT NOT NULL);
CREATE TABLE sweep_cases (sweep INTEGER NOT NULL REFERENCES sweeps, axes TEXT NOT NULL);
CREATE INDEX sweep_cases_by_sweep ON sweep_cases (sweep);
CREATE TABLE sweep_variants (
    sweep INTEGER NOT NULL REFERENCES sweeps, place INTEGER NOT NULL, defines TEXT NOT NULL, outcome TEXT,
    message TEXT NOT NULL DEFAULT '', trial INTEGER, gpu TEXT, timer TEXT, times_ns TEXT NOT NULL DEFAULT '',
    compile INTEGER, PRIMARY KEY (sweep, place));
)sql";

void convertCases(SQLite::Database& database) {
    packCaseRows(database);
    database.exec("DROP TABLE trial_cases");
}

constexpr auto steps = std::to_array<Migration>({{toSchema1},
                                                 {toSchema2},
                                                 {toSchema3},
                                                 {toSchema4, convertCases},
                                                 {toSchema5, addNoiseToTimes},
                                                 {toSchema6},
                                                 {toSchema7}});

} // namespace

std::span<const Migration> migrations() {
    return steps;
}

} // namespace ks
