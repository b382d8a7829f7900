#pragma once

#include "models/formats/input.h"
#include "models/formats/problem_log.h"
#include "models/records/trial.h"

#include <tuple>

// The traces that sol-execbench and FlashInfer-Bench write.
namespace ks {

/// One evaluation of one case.
struct Trace {
    std::string definition;
    std::string solution;
    std::optional<std::string> gpu;
    std::vector<TrialDetail> libraries;
    std::optional<Instant> observedAt;
    TrialCase result;
};

/// Whether it has the shape of a trace, good or bad.
bool isTrace(const JsonValue& value);
/// A trace that was never evaluated, as in FlashInfer-Bench's lists of workloads.
bool isBareWorkload(const JsonValue& value);
/// Empty if it has an error.
std::optional<Trace> decodeTrace(const Field& field);

/// Gathers the traces of one file into trials, by definition, solution and environment.
class TrialGatherer {
public:
    void add(Trace trace);
    /// In the order of their first traces, with each case's repeats merged.
    std::vector<TracedTrial> take();

private:
    using Key = std::tuple<std::string, std::string, std::string, std::vector<TrialDetail>>;

    struct Gathered {
        TracedTrial traced;
        std::map<std::string, std::size_t> places; ///< Of each case, by its uuid and axes.
    };

    std::map<Key, std::size_t> places_;
    std::vector<Gathered> gathered_;
};

} // namespace ks
