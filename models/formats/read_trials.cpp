#include "models/formats/read_trials.h"

#include "models/formats/trial_sink.h"

namespace ks {

TrialReading readTrials(const Input& input) {
    TrialSink sink;
    auto report = readRecords(input, sink, Severity::Warning);
    TrialReading reading{.problems = std::move(report.problems)};
    if (report.outcome == ReadOutcome::Read) {
        for (auto& traced : sink.trials) {
            reading.trials.push_back(std::move(traced.trial));
        }
    }
    return reading;
}

} // namespace ks
