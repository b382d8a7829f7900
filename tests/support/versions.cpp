#include "tests/support/versions.h"

#include "tests/support/board_fixtures.h"

#include <cmath>
#include <random>

namespace ks::test {

Json scanTrace(int rows, double latencyMs, const std::string& timestamp) {
    auto line = trace(rows, latencyMs, {{"timestamp", timestamp}});
    line["definition"] = "toy_scan";
    line["workload"] = {{"uuid", fmt::format("rows-{}", rows)}, {"axes", {{"rows", rows}}}};
    return line;
}

std::string writeWeek(const TempFolder& folder, int repeats) {
    std::mt19937 random(7);
    std::normal_distribution<> noise(1, 0.01);
    for (int version = 1; version <= 20; ++version) {
        const bool regressed = version >= regressedVersion;
        std::vector<Json> lines;
        for (int repeat = 0; repeat < repeats; ++repeat) {
            for (int rows = 1; rows <= 16; ++rows) {
                const double time =
                    0.01 * rows * std::pow(0.98, version) * (regressed && rows > 12 ? 1.25 : 1);
                lines.push_back(scanTrace(rows * 64, time * noise(random),
                                          fmt::format("2026-05-{:02}T09:{:02}:00", version, repeat)));
            }
        }
        const auto source = fmt::format("// A toy.\nconstexpr int tile = {};\n\n__global__ void scan(float* "
                                        "x) {{\n    x[0] += tile;\n}}\n",
                                        regressed ? 32 : 128);
        const Json solution{
            {"name", "mine"},
            {"definition", "toy_scan"},
            {"sources", {{{"path", "src/kernel.cu"}, {"content", source}}}},
            {"spec", {{"compile_options", {{"cuda_cflags", {version < 18 ? "-O2" : "-O3"}}}}}}};
        folder.write(fmt::format("week/v{}/solution.json", version), solution.dump());
        folder.write(fmt::format("week/v{}/traces.jsonl", version), jsonLines(lines));
    }
    return folder.path("week");
}

} // namespace ks::test
