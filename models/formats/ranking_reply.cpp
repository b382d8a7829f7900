#include "models/formats/ranking_reply.h"

#include "models/base/text.h"

#include <algorithm>
#include <cmath>

namespace ks {

OfficialRanking decodeRanking(const Field& data) {
    OfficialRanking ranking{.problem = data.required("kernel_name").text(rules::upTo(200)),
                            .kernelId = data.required("kernel_id").integer(notNegative).value_or(0),
                            .gpu = data.required("gpu_type").text(rules::upTo(90)),
                            .stack = data.nullable("evaluation_stack_version").text(rules::upTo(100)),
                            .obtainedAt = Instant::at(currentTime())};
    const Field unit = data.nullable("latency_unit");
    const auto nanosecondsEach = toNanoseconds(1, lowered(unit.optionalText().value_or("ms")));
    if (!nanosecondsEach) {
        unit.fail("this must be a unit of time, such as ms");
    }
    for (const auto& line : data.required("rankings").items()) {
        // The scoring baseline and the bound stand among the entries, without a rank.
        if (line.nullable("is_reference").boolean().value_or(false) || !line.required("username") ||
            (line.optional("rank") && !line.nullable("rank"))) {
            continue;
        }
        const auto latency = line.required("latency_ms").number({.minimum = 0, .maximum = 1e12});
        ranking.rows.push_back({.rank = line.required("rank").integer(positive).value_or(0),
                                .username = line.required("username").text(rules::upTo(200)),
                                .solScore = line.required("sol_score").number().value_or(0),
                                .latencyNs = std::round(latency.value_or(0) * nanosecondsEach.value_or(0)),
                                .speedup = line.nullable("avg_speedup").number(),
                                .fasterCases = line.nullable("fast_1_count").number(),
                                .totalCases = line.nullable("fast_1_total").number()});
    }
    std::ranges::stable_sort(ranking.rows, {}, &OfficialRow::rank);
    return ranking;
}

OfficialRanking decodeRankingRow(const Field& row) {
    auto ranking = decodeRanking(row);
    ranking.stackAssumed = row.nullable("stack_assumed").boolean().value_or(false);
    ranking.obtainedAt = row.required("obtained_at").instant().value_or(Instant());
    return ranking;
}

JsonObject rankingRowOf(const OfficialRanking& ranking) {
    std::vector<JsonObject> lines;
    lines.reserve(ranking.rows.size());
    for (const auto& row : ranking.rows) {
        lines.push_back(JsonObject()
                            .add("rank", row.rank)
                            .add("username", row.username)
                            .add("sol_score", row.solScore)
                            .add("latency_ms", row.latencyNs / 1e6)
                            .add("avg_speedup", row.speedup)
                            .add("fast_1_count", row.fasterCases)
                            .add("fast_1_total", row.totalCases));
    }
    return JsonObject()
        .add("kernel_id", ranking.kernelId)
        .add("kernel_name", ranking.problem)
        .add("gpu_type", ranking.gpu)
        .add("evaluation_stack_version", ranking.stack)
        .add("stack_assumed", ranking.stackAssumed)
        .add("obtained_at", ranking.obtainedAt)
        .add("rankings", lines);
}

} // namespace ks
