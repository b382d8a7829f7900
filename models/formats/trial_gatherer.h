#pragma once

#include "models/formats/trace_reader.h"
#include "models/hardware/gpu_identity.h"

#include <deque>
#include <map>
#include <unordered_map>
#include <unordered_set>

namespace ks {

/// Gathers the traces of one file into trials, by definition, solution and environment.
///
/// A trace that stands twice is a copy, and is dropped. Traces that follow a pause of over 30 minutes start a
/// new trial if any of them runs a shape again, and otherwise complete the old one.
class TrialGatherer {
public:
    /// `line` is where the trace starts, unless it is part of a larger document.
    void add(Trace trace, std::optional<std::int64_t> line);
    /// In the order of their first traces, with each case's repeats merged.
    std::vector<TracedTrial> take();

private:
    struct Arrival {
        Trace trace;
        std::string caseKey;
        std::string content;
        std::int64_t line = 0;
        std::size_t number = 0; ///< Among its series' traces.
    };

    struct Gathered {
        TracedTrial traced;
        TraceLines lines;
        std::int64_t lastOwnLine = 0; ///< `lines` also takes in copies and undecided traces.
        std::unordered_map<std::string, std::size_t> places; ///< Of each case, by its uuid and parameters.
    };

    /// The trials of one definition, solution and environment.
    struct Series {
        Digest key;
        Gathered* current = nullptr;
        std::map<Time, Gathered*> earlier; ///< By their last traces' times.
        std::size_t traces = 0;
        std::optional<Time> lastTime;
        /// Since a pause, while none has run a shape again; and the current trial's shapes meanwhile.
        std::vector<Arrival> undecided;
        std::unordered_set<std::string> shapes;
        std::shared_ptr<std::vector<Digest>> blendedMarks;
    };

    Series& seriesOf(const Trace& trace);
    void startTrial(Series& series, const Trace& trace);
    /// The undecided traces join the current trial.
    void settle(Series& series);
    /// After a pause: goes back to the trial of that time, as in a file that is sorted by case, if there is
    /// one.
    static bool resume(Series& series, Time when);
    void append(Gathered& gathered, Arrival& arrival);
    Digest markOf(const Digest* earlier, std::string_view content);
    /// From here on, the series is not the one trial that older libraries made of it.
    void startBlendedMarks(Series& series);

    std::deque<Gathered> gathered_;
    std::unordered_map<Digest, Series> byKey_;
    std::unordered_set<std::size_t> seen_; ///< A hash of each trace.
    Series* last_ = nullptr;
    Arrival arrival_; ///< This and the next are kept for their memory.
    std::string hashed_;
    bool linesKnown_ = true;
};

} // namespace ks
