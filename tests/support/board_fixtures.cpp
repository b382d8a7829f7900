#include "tests/support/board_fixtures.h"

namespace ks::test {

Json problemReply() {
    const auto workload = [](int rows, double baselineMs) {
        return Json{
            {"axes", {{"Rows", rows}, {"width", 4}}}, {"baseline_latency_ms", baselineMs}, {"sol_ms", 0.01}};
    };
    const Json tensor{{"shape", {"Rows", "width"}}, {"dtype", "bfloat16"}};
    return {{"data",
             {{"id", 77},
              {"name", toyProblem},
              {"gpu_types", {"B200"}},
              {"tags", {"L1", "model:Toy-1B", "Toy Norms"}},
              {"axes", {{"Rows", {{"type", "var"}}}, {"width", {{"type", "const"}, {"value", 4}}}}},
              {"inputs", {{"x", tensor}, {"eps", {{"shape", nullptr}, {"dtype", "float32"}}}}},
              {"outputs", {{"y", tensor}}},
              {"sol_is_dummy", false},
              {"workloads", {workload(8, 0.03), workload(64, 0.09)}}}}};
}

Json Submission::row() const {
    Json row{{"id", id},
             {"username", user},
             {"kernel_id", 77},
             {"kernel_name", toyProblem},
             {"status", "COMPLETED"},
             {"is_correct", true},
             {"is_disqualified", false},
             {"sol_score", score},
             {"latency_ms", latencyMs},
             {"gpu_type", "B200"},
             {"evaluation_stack_version", "v1.1"},
             {"finished_at", "2026-03-01T10:00:00.123999"}};
    row.merge_patch(more);
    return row;
}

std::string entriesReply(const std::vector<Submission>& entries, std::optional<int> total) {
    Json rows = Json::array();
    for (const auto& entry : entries) {
        rows.push_back(entry.row());
    }
    return Json{{"data", {{"submissions", rows}, {"total", total.value_or(static_cast<int>(rows.size()))}}}}
               .dump() +
           '\n';
}

std::string countReply(int submissions) {
    const Json kernel{{"id", 77}, {"name", toyProblem}, {"submission_count", submissions}};
    return Json{{"data", {{"kernels", {kernel}}}}}.dump() + '\n';
}

std::string rankingReply(const std::vector<Submission>& entries, const Json& more) {
    Json rows = Json::array();
    for (const auto& entry : entries) {
        rows.push_back({{"rank", rows.size() + 1},
                        {"username", entry.user},
                        {"sol_score", entry.score},
                        {"latency_ms", entry.latencyMs},
                        {"is_reference", false}});
    }
    rows.push_back({{"rank", nullptr},
                    {"username", "Scoring Baseline"},
                    {"sol_score", 0.5},
                    {"latency_ms", 0.052},
                    {"is_reference", true}});
    Json data{{"kernel_id", 77},
              {"kernel_name", toyProblem},
              {"gpu_type", "B200"},
              {"latency_unit", "ms"},
              {"rankings", rows}};
    data.merge_patch(more);
    return Json{{"data", data}}.dump() + '\n';
}

std::string wholeBoard() {
    return problemReply().dump(1) + '\n' + countReply(3) +
           entriesReply(
               {{1, "Team Ant", 0.02, 0.8}, {2, "Team Bee", 0.025, 0.85}, {3, "Team Cat", 0.05, 0.5}});
}

Json trace(int rows, double latencyMs, const Json& evaluation) {
    Json line{{"definition", toyProblem},
              {"solution", "mine"},
              {"workload", {{"axes", {{"Rows", rows}}}}},
              {"evaluation",
               {{"status", "PASSED"},
                {"environment", {{"hardware", "NVIDIA_B200"}, {"libs", {{"torch", "2.9"}}}}},
                {"timestamp", "2026-04-01T08:00:00.5"},
                {"performance", {{"latency_ms", latencyMs}, {"reference_latency_ms", 0.0}}}}}};
    line["evaluation"].merge_patch(evaluation);
    return line;
}

std::string tracesOf(const std::string& solution, double firstMs, double secondMs) {
    std::vector lines{trace(8, firstMs), trace(64, secondMs)};
    for (auto& line : lines) {
        line["solution"] = solution;
    }
    return jsonLines(lines);
}

} // namespace ks::test
