#include "models/catalog/records/comparison_key.h"

#include <fmt/compile.h>

// Digests and tokens need no escaping, so the canonical JSON is spelled out, keys in order.
namespace ks {

std::string metricOf(const RunRecord& run) {
    if (!run.primary) {
        return "none";
    }
    return fmt::format("{}:{}:{}", run.primary->metric, run.primary->statistic, run.primary->unit);
}

bool inSameGroup(const RunRecord& a, const RunRecord& b) {
    const auto& first = a.primary;
    const auto& second = b.primary;
    return a.workload == b.workload && a.protocol == b.protocol && a.environment == b.environment &&
           first.has_value() == second.has_value() &&
           (!first || (first->metric == second->metric && first->statistic == second->statistic &&
                       first->unit == second->unit));
}

Digest comparisonKey(const RunRecord& run, const Workload& workload) {
    return Digest::of(comparisonKeyBytes(run, workload));
}

std::string comparisonKeyBytes(const RunRecord& run, const Workload& workload) {
    return fmt::format(
        FMT_COMPILE(
            R"({{"correctness":"{}","environment":"{}","metric":"{}","operation":"{}","protocol":"{}","v":1,"workload":"{}"}})"),
        workload.correctness->text(), run.environment->text(), metricOf(run), workload.operation->text(),
        run.protocol->text(), run.workload->text());
}

Digest provisionalKey(const RunRecord& run) {
    return Digest::of(
        fmt::format(R"({{"environment":"{}","metric":"{}","protocol":"{}","v":1,"workload":"{}"}})",
                    run.environment->text(), metricOf(run), run.protocol->text(), run.workload->text()));
}

} // namespace ks
