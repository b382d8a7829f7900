#pragma once

#include "models/trials/trial.h"

namespace ks::test {

/// A fictional trial with a value in every field. The fixture of schema 4 holds it, so give it no more.
inline Trial generalTrial() {
    Trial trial{{.operation = "toy_copy",
                 .solution = "kernel.cu",
                 .gpu = "Toy T100",
                 .observedAt = Instant::parse("2026-03-01T12:00:00Z"),
                 .harness = "toy-profiler",
                 .timer = "counters",
                 .profiled = true,
                 .commit = std::string(40, 'a'),
                 .dirty = true,
                 .sweep = "tiles",
                 .file = "job",
                 .name = "first",
                 .note = "a\nnote"}};
    trial.harnessVersion = "2";
    trial.libraries = {{"cuda", "13.0"}};
    trial.compilerFlags = {"-O3", "", "-DNAME=a b\n"};
    trial.sources = {{"kernel.cu", "// fictional\n"}, {"data/table.bin", {"\0\xFF", 2}}};
    trial.details = {{"flags", "3:a\n'b'"}, {"", ""}};
    const Metric bandwidth{"bandwidth", "GB/s", 812.5, Better::Higher};
    trial.cases = {
        {.uuid = "one",
         .parameters = {{"M", -2}, {"drop out", 0.1}, {"causal", false}, {"dtype", "bf16, é=1"}},
         .medianNs = 0.1 + 0.2,
         .samplesNs = {0.1 + 0.2, 1e21},
         .metrics = {{"registers", "", 40}, bandwidth},
         .throttling = "power"},
        {.parameters = {{"M", 4}},
         .checking = Checking::Unchecked,
         .summary = TimeSummary{900, 12, {{0.2, 880}, {0.8, 915}}, 50}},
        {.parameters = {{"M", 8}}, .metrics = {bandwidth, {"spilled", "B", 0, Better::Lower}}},
        {.checking = Checking::Skipped, .log = "too large"},
        {.parameters = {{"M", 16}}, .status = Status::IncorrectNumerical, .outputNotFinite = true}};
    return trial;
}

} // namespace ks::test
