#include "tests/fuzz/targets.h"

#include "models/base/text.h"
#include "models/formats/read_trials.h"
#include "models/formats/solution_file.h"
#include "models/library/bundle_export.h"
#include "models/library/catalog_store.h"
#include "models/library/trial_store.h"
#include "models/limits/limits.h"
#include "models/reports/citations.h"
#include "models/reports/run_report.h"
#include "models/reports/sheets/case_sheets.h"
#include "models/reports/sheets/catalog_sheets.h"
#include "models/reports/sheets/comparison_sheets.h"
#include "models/reports/sheets/profile_sheets.h"
#include "models/reports/sheets/sheet_text.h"
#include "models/reports/sheets/trial_sheets.h"
#include "models/reports/trial_report.h"
#include "models/search/completion.h"
#include "models/search/query.h"
#include "models/trials/trial_diff.h"
#include "runner/jobs/sanitizer_report.h"
#include "runner/jobs/sol_reply.h"
#include "runner/protocol/diagnostics.h"
#include "runner/protocol/events.h"
#include "runner/protocol/kernel_resources.h"
#include "runner/protocol/resolved_case.h"
#include "tests/support/board_fixtures.h"
#include "tests/support/sample_files.h"
#include "tests/support/tool_files.h"

#include <algorithm>

namespace ks::test {
namespace {

using Seeds = std::vector<std::string>;

void require(bool holds, const char* promise) {
    if (!holds) {
        throw std::logic_error(promise);
    }
}

Seeds samples(std::initializer_list<const char*> names) {
    Seeds seeds;
    std::ranges::transform(names, std::back_inserter(seeds),
                           [](const char* name) { return sampleFiles().at(name); });
    return seeds;
}

/// Whatever gets in must be fit to show, to export and to import again.
void exercise(Shelf& shelf) {
    const Snapshot& snapshot = *shelf.snapshot();
    std::vector<const Run*> runs;
    for (const Run& run : snapshot.runs()) {
        runs.push_back(&run);
        reportOn(run, *shelf.library().catalog().manifestsOf(run),
                 Limits(*shelf.snapshot(), Notebook()).ofRun(run));
        bibtexCitation(snapshot, run, {});
    }
    require(Json::accept(sheetText(runsSheet("Runs", runs), SheetFormat::Json)), "a list is valid JSON");
    sheetText(runsSheet("Runs", runs), SheetFormat::Markdown);
    require(static_cast<bool>(bundleOf(shelf.library(), snapshot, runs)), "runs can be exported");
    const auto trials = *shelf.library().trials().list();
    for (const auto& trial : trials->trials) {
        const auto assessor = std::make_shared<const Assessor>(shelf.snapshot(), trials);
        trialReport(*assessor->assess(*shelf.library().trials().find(trial->id)));
        sheetText(progressSheet(std::make_shared<const TrialProgress>(progressOf(trial, assessor))),
                  SheetFormat::Markdown);
    }
    require(shelf.library().catalog().verify()->failed.empty(), "every stored manifest has its digest");
}

bool import(std::string_view input) {
#ifdef KERNELSCOPE_LIBFUZZER
    // A library costs far more than the readers do, so few inputs get one. The replay gives one to all.
    if (std::hash<std::string_view>()(input) % 64 != 0) {
        return readTrials(Input::text("input", std::string(input))).problems.empty();
    }
#endif
    Shelf shelf;
    const auto report = shelf.add(std::string(input));
    require(report.rejected == 0 || !report.problems.empty(), "a refusal is explained");
    if (report.manifestsAdded + report.trials.added + report.notesAdded > 0) {
        exercise(shelf);
        const auto& again = shelf.add(std::string(input));
        require(again.runsAdded + again.trials.added + again.notesAdded == 0, "importing again adds nothing");
    }
    return report.problems.empty();
}

bool query(std::string_view input) {
    static const Shelf shelf = [] {
        Shelf filled({{.score = 0.5}, {.author = "Team Bee", .rows = 128}});
        filled.add(wholeBoard());
        return filled;
    }();
    const Notebook notebook;
    const auto matches = search(input, {*shelf.snapshot(), notebook});
    require(matches || (matches.error().begin <= matches.error().end && matches.error().end <= input.size()),
            "an error points into the query");
    require(complete(input, *shelf.snapshot()).begin <= input.size(),
            "a suggestion replaces part of the query");
    return static_cast<bool>(matches);
}

bool event(std::string_view input) {
    runner::diagnosticIn(input);
    runner::errorIn(input);
    const std::string line(input);
    const std::array asked{runner::PlannedCase{.number = 1, .uuid = "a"}};
    runner::SolReader sol(asked);
    sol.read(line);
    sol.verdict(1, {line});
    runner::ResourceReader resources;
    for (const auto part : split(input, "\n")) {
        resources.read(part);
    }
    resources.kernels();
    runner::findingsIn(line, {});
    const auto parsed = runner::parseEvent(input);
    if (parsed && *parsed) {
        const auto again = runner::parseEvent(runner::eventLine(**parsed));
        require(again && *again, "an event can be passed on");
    }
    return parsed && *parsed;
}

Seeds eventSeeds() {
    using namespace runner;
    const DeviceInfo device{.name = "Toy T100"};
    const CaseResult result{.number = 1, .maxAbsoluteError = 0.5, .latencyNs = 10.5, .samplesNs = {10, 11}};
    Seeds seeds;
    for (const Event& sample : std::initializer_list<Event>{
             Started{"harness", "1", "events", "nvcc"}, DeviceList{{device}}, device,
             Progress{Phase::Timing, 1}, LogLine{"kernel.cu(2): error: k.cpp:1:13: warning: x"}, result,
             Verdict{}}) {
        seeds.push_back(eventLine(sample));
    }
    return seeds;
}

bool job(std::string_view input) {
    const auto problem = runner::parseProblem(input, "problem.json");
    if (problem) {
        runner::openQuestions(*problem);
        require(static_cast<bool>(runner::parseProblem(runner::problemText(*problem), "problem.json")),
                "a problem can be written out");
    }
    return static_cast<bool>(problem);
}

bool solution(std::string_view input) {
    const auto decoded = decodeSolution({"solution.json", std::string(input)},
                                        [](const std::string& path) { return path + "\nline\n"; });
    if (decoded) {
        require(std::ranges::all_of(decoded->files, staysInside, &SourceFile::path),
                "a source stays in its folder");
        Trial first;
        first.sources = decoded->files;
        Trial second = first;
        std::ranges::reverse(second.sources.back().content);
        require(diffOf(first, first).lines.empty(), "a source is the same as itself");
        diffOf(first, second);
    }
    return static_cast<bool>(decoded);
}

/// Whatever a tool's file gives must be fit to show and to compare.
bool toolFile(std::string_view bytes) {
    static const Assessor assessor(std::make_shared<const Snapshot>(Records()),
                                   std::make_shared<const TrialSet>());
    Input input = Input::text("input", std::string(bytes));
    input.table = TableLayout{{"N"}};
    const auto [trials, problems] = readTrials(input);
    for (const auto& trial : trials) {
        require(!trial.fault(), "a trial that was read can be kept");
        const auto assessed = assessor.assess(std::make_shared<const Trial>(trial));
        trialReport(*assessed);
        require(Json::accept(sheetText(casesSheet(assessed), SheetFormat::Json)), "cases are valid JSON");
        sheetText(trialComparisonSheet(compareTrials(*assessed, *assessed)), SheetFormat::Markdown);
        const Launch launch = longestLaunch(assessed->trial);
        sheetText(counterChangesSheet(launch, {assessed->trial}, ""), SheetFormat::Markdown);
    }
    return !trials.empty() && problems.empty();
}

/// Its seeds are the samples whose names start with its own.
FuzzTarget toolTarget(const char* name) {
    return {name,
            [name] {
                Seeds seeds;
                for (const auto& [format, content] : toolFiles()) {
                    if (format.starts_with(name)) {
                        seeds.push_back(content);
                    }
                }
                return seeds;
            },
            toolFile};
}

const std::array<FuzzTarget, 21> targets{{
    {"solutions",
     [] {
         return Seeds{R"({"name": "a", "sources": [{"path": "k.cu", "content": "x\ny"}, {"path": "inc/k.h"}],
"spec": {"compile_options": {"cuda_cflags": ["-O3"]}}})"};
     },
     solution},
    {"pages",
     [] {
         return samples({"page", "html", "reply"});
     },
     import},
    {"traces",
     [] {
         return samples({"traces", "indented trace", "board and traces"});
     },
     import},
    {"exports",
     [] {
         return samples({"export", "bundle", "submission"});
     },
     import},
    {"yaml",
     [] {
         return samples({"yaml", "yaml with aliases"});
     },
     import},
    {"notes", [] { return samples({"notes"}); }, import},
    {"leaderboard",
     [] {
         return samples({"board", "problem"});
     },
     import},
    {"queries",
     [] {
         return Seeds{"gpu:b200,t100 -author:\"Team Bee\" latency<500us",
                      "sol>=0.5 rank<=3 observed>=2026-02", "[64,8] 64x8 bf16 sm100 rows>=8 is:contested",
                      "margin<1% shape:64,8 trust:reported stack:v2"};
     },
     query},
    toolTarget("gpumode"),
    toolTarget("starter-kit"),
    toolTarget("kernelbench"),
    toolTarget("liger"),
    toolTarget("ncu-report"),
    toolTarget("ncu-csv"),
    toolTarget("nsys"),
    toolTarget("nvbench"),
    toolTarget("google-benchmark"),
    toolTarget("cutlass"),
    toolTarget("table"),
    {"events", eventSeeds, event},
    {"jobs",
     [] {
         return Seeds{
             R"json({"format": 1, "operation": "toy", "constants": {"k": 8}, "derived": {"h": "(k + n) // 2 * 3 - 1"},
"inputs": [{"name": "x", "dtype": "bf16", "shape": ["n", "h"], "fill": {"kind": "uniform", "from": 0, "below": "k"}},
{"name": "eps", "dtype": "fp32", "value": 0.5}], "outputs": [{"name": "y", "dtype": "fp32", "shape": ["n"]}],
"tolerance": {"atol": 0.1}, "cases": [{"axes": {"n": 4}, "scalars": {"eps": 1}}]})json"};
     },
     job},
}};

} // namespace

std::span<const FuzzTarget> fuzzTargets() {
    return targets;
}

} // namespace ks::test
