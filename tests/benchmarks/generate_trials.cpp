// Writes fictional traces and notes, the same for one seed. See main() for its usage.
#include "models/formats/note_file.h"
#include "tests/support/board_fixtures.h"

#include <fstream>
#include <iostream>
#include <random>

namespace {

using namespace ks;
using namespace ks::test;

constexpr int casesPerTrial = 16;

/// The toy problem with 16 cases, and 50 entries.
std::string board() {
    auto problem = problemReply();
    const auto first = problem["data"]["workloads"][0];
    for (std::size_t i = 0; i < casesPerTrial; ++i) {
        problem["data"]["workloads"][i] = first;
        problem["data"]["workloads"][i]["axes"]["Rows"] = 8 * (i + 1);
    }
    std::vector<Submission> entries;
    for (int id = 1; id <= 50; ++id) {
        entries.push_back({id, fmt::format("Team {}", id), 0.015 + id * 0.0005, 0.9 - id * 0.008});
    }
    return problem.dump() + '\n' + entriesReply(entries) + '\n';
}

/// As long as sol-execbench's own, and with all its fields. One in 400 fails.
std::string traceLine(std::mt19937_64& random, std::int64_t trial, int item, std::int64_t rows, double pace) {
    std::uniform_real_distribution<double> share;
    const bool fails = share(random) < 0.0025;
    const auto time = Instant::at(Time(std::chrono::seconds(1'780'000'000 + trial * 60 + item % 60))).text();
    const std::array figures{share(random), share(random) / 100, pace * (1 + share(random) / 10)};
    return fmt::format(
        R"({{"definition": "{}", "workload": {{"axes": {{"Rows": {}}}, "inputs": {{"hidden_states": {{"type": "random"}}, )"
        R"("residual": {{"type": "random"}}, "weight": {{"type": "random"}}}}, "uuid": "00000000-0000-5000-8000-{:012}", )"
        R"("tolerance": {{"max_atol": 0.0032, "max_rtol": 0.05, "required_matched_ratio": 0.99, "max_error_cap": null, )"
        R"("allow_negative_inf": false}}}}, "solution": "fictional_search_candidate_{}", "evaluation": {{"status": "{}", )"
        R"("environment": {{"hardware": "NVIDIA B200", "libs": {{"torch": "2.9.0+cu130", "triton": "3.7.0", "cuda": "13.0"}}}}, )"
        R"("timestamp": "{}.{:06}", "log": "", "correctness": {{"max_relative_error": {}, "max_absolute_error": {}, )"
        R"("has_nan": false, "has_inf": false, "extra": null}}, "performance": {{"latency_ms": {}, )"
        R"("reference_latency_ms": 0.0, "speedup_factor": 0.0}}}}}})"
        "\n",
        toyProblem, rows, rows, trial, fails ? "INCORRECT_NUMERICAL" : "PASSED", time.substr(0, 19),
        random() % 1'000'000, figures[0], figures[1], figures[2]);
}

std::string trialLines(std::mt19937_64& random, std::int64_t trial) {
    const double pace =
        0.016 + std::exponential_distribution<double>(80)(random) + 0.01 / static_cast<double>(trial + 1);
    std::string lines;
    for (int item = 0; item < casesPerTrial; ++item) {
        lines += traceLine(random, trial, item, std::int64_t{8} * (item + 1), pace);
    }
    return lines;
}

/// Half are on one run, and all of one second, which is what a script would write.
std::string notes(std::mt19937_64& random, std::int64_t count, const Snapshot& snapshot) {
    std::vector<Note> all;
    for (std::int64_t i = 0; i < count; ++i) {
        Note& note = all.emplace_back(
            Note{.id = fmt::format("{:016x}", random()), .text = fmt::format("Fictional note {}.", i)});
        note.run = snapshot.runs()[i % 2 == 0 ? 0 : random() % snapshot.runs().size()].digest();
        for (auto words = random() % 60; words > 0; --words) {
            note.text +=
                std::array{" tile", " occupancy", " reproduced", " slower", " clock"}.at(random() % 5);
        }
        note.createdAt = note.updatedAt = Instant::at(Time(std::chrono::seconds(1'780'000'000)));
    }
    return noteFileText(all);
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): a benchmark that can't go on should abort.
int main(int argc, char** argv) {
    const std::vector<std::string> words(argv, argv + argc);
    if (words.size() < 5) {
        std::cerr << "usage: generate_trials board|trials|files|unlike|notes COUNT SEED OUTPUT [FIRST TRIAL "
                     "| LIBRARY]\n";
        return 2;
    }
    const auto& what = words[1];
    const auto count = std::stoll(words[2]);
    std::mt19937_64 random(std::stoull(words[3]));
    if (what == "files") {
        for (std::int64_t trial = 0; trial < count; ++trial) {
            const auto folder = std::filesystem::path(words[4]) / fmt::format("{:03}", trial / 1000);
            std::filesystem::create_directories(folder);
            std::ofstream(folder / fmt::format("{:06}.jsonl", trial)) << trialLines(random, trial);
        }
        return 0;
    }
    std::ofstream out(words[4]);
    if (what == "board") {
        out << board();
    } else if (what == "notes") {
        out << notes(random, count, **Library::open(words.at(5))->catalog().snapshot());
    } else if (what == "unlike") {
        // Two trials of so many cases, which share none.
        for (std::int64_t i = 0; i < 2 * count; ++i) {
            out << traceLine(random, i / count, 0, 1000 + i, 0.02);
        }
    } else {
        const auto first = words.size() > 5 ? std::stoll(words[5]) : 0;
        for (std::int64_t trial = first; trial < first + count; ++trial) {
            out << trialLines(random, trial);
        }
    }
    return out.flush() ? 0 : 1;
}
