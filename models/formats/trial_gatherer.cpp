#include "models/formats/trial_gatherer.h"

#include "models/base/canonical_json.h"
#include "models/base/statistics.h"
#include "models/base/text.h"

#include <algorithm>

namespace ks {
namespace {

constexpr std::chrono::minutes longestPause{30};

std::string keyOf(const TrialCase& item) {
    auto key = canonicalString(item.uuid.value_or(""));
    for (const auto& parameter : item.parameters) {
        const auto* text = std::get_if<std::string>(&parameter.value);
        key.append(&parameter == item.parameters.data() ? "" : ", ")
            .append(lowered(parameter.name))
            .append("=")
            .append(text != nullptr ? canonicalString(*text) : parameter.valueText());
    }
    return key;
}

/// Both harnesses go on with CUDA events where they can't load CUPTI, and say so only in the log.
bool fellBackToEvents(std::string_view log) {
    if (log.empty()) {
        return false;
    }
    const auto plain = replaced(replaced(lowered(log), "_", " "), "-", " ");
    return std::ranges::any_of(split(plain, "\n"), [](std::string_view line) {
        return contains(line, "cuda event") &&
               std::ranges::any_of(
                   std::array{"falling back", "falls back", "fall back", "fell back", "fallback"},
                   [&](const char* words) { return contains(line, words); });
    });
}

/// All that a trace says, whatever its file's layout. Libraries know their trials by hashes of this, so it
/// must never change: that is why a GPU under `device` is left out.
void writeContent(std::string& content, const Trace& trace, const std::string& caseKey) {
    const TrialCase& result = trace.result;
    content.clear();
    const auto add = [&](std::string_view part) {
        appendCanonical(content, {.type = JsonType::String, .text = part});
        content += ',';
    };
    add(trace.definition);
    add(trace.solution);
    add(trace.gpu && !trace.gpuIsUnderDevice ? std::string_view(*trace.gpu) : "");
    add(trace.observedAt ? trace.observedAt->text() : "");
    add(caseKey);
    add(nameOf(result.status));
    add(result.log);
    for (const auto& library : trace.libraries) {
        add(library.name);
        add(library.text);
    }
    for (const auto& number :
         {result.medianNs, result.valueOf(quantities::referenceTime),
          result.valueOf(quantities::maxAbsoluteError), result.valueOf(quantities::maxRelativeError)}) {
        add(number ? canonicalNumber(*number) : "");
    }
    content.pop_back();
}

} // namespace

TrialGatherer::Series& TrialGatherer::seriesOf(const Trace& trace) {
    if (const Trial* last = last_ != nullptr ? &last_->current->traced.trial : nullptr;
        last != nullptr && last->solution == trace.solution && last->operation == trace.definition &&
        last->gpu == trace.gpu && last->libraries == trace.libraries) {
        return *last_;
    }
    // By the GPU's name, not its identity: another spelling comes from another machine, and stored trials
    // were told apart so.
    auto shared = canonicalString(trace.definition) + canonicalString(trace.solution) +
                  canonicalString(plainGpuName(trace.gpu.value_or("")));
    for (const auto& library : trace.libraries) {
        shared += canonicalString(library.name) + canonicalString(library.text);
    }
    const auto [place, isNew] = byKey_.try_emplace(Digest::of(shared));
    if (isNew) {
        place->second.key = place->first;
        startTrial(place->second, trace);
    }
    return place->second;
}

void TrialGatherer::startTrial(Series& series, const Trace& trace) {
    // A search runs the same cases again and again.
    const auto likely =
        gathered_.empty() ? 0 : std::min<std::size_t>(gathered_.back().traced.trial.cases.size(), 64);
    if (series.current != nullptr && series.current->traced.trial.observedAt) {
        series.earlier[series.current->traced.trial.observedAt->time] = series.current;
    }
    Gathered& gathered = gathered_.emplace_back();
    series.current = &gathered;
    gathered.lines.key = series.key;
    gathered.traced.marks.reserve(likely);
    Trial& trial = gathered.traced.trial;
    trial.operation = trace.definition;
    trial.solution = trace.solution;
    trial.gpu = trace.gpu;
    trial.libraries = trace.libraries;
    trial.cases.reserve(likely);
}

Digest TrialGatherer::markOf(const Digest* earlier, std::string_view content) {
    hashed_.assign(earlier != nullptr ? earlier->hex() : "").append(content);
    return Digest::of(hashed_);
}

void TrialGatherer::startBlendedMarks(Series& series) {
    if (!series.blendedMarks) {
        series.blendedMarks = std::make_shared<std::vector<Digest>>(series.current->traced.marks);
        for (const auto& arrival : series.undecided) {
            series.blendedMarks->push_back(markOf(&series.blendedMarks->back(), arrival.content));
        }
    }
}

bool TrialGatherer::resume(Series& series, Time when) {
    const auto near = series.earlier.lower_bound(when - longestPause);
    if (near == series.earlier.end() || near->first > when + longestPause) {
        return false;
    }
    Gathered* left = std::exchange(series.current, near->second);
    series.earlier.erase(near);
    series.earlier[left->traced.trial.date().time] = left;
    series.shapes.clear();
    return true;
}

void TrialGatherer::append(Gathered& gathered, Arrival& arrival) {
    Trace& trace = arrival.trace;
    Trial& trial = gathered.traced.trial;
    auto& marks = gathered.traced.marks;
    gathered.lines.first = marks.empty() ? arrival.line : gathered.lines.first;
    gathered.traced.blended.first = marks.empty() ? arrival.number : gathered.traced.blended.first;
    gathered.traced.blended.last = arrival.number;
    gathered.lastOwnLine = arrival.line;
    marks.push_back(markOf(marks.empty() ? nullptr : &marks.back(), arrival.content));
    if (trace.observedAt && (!trial.observedAt || trace.observedAt->time > trial.observedAt->time)) {
        trial.observedAt = trace.observedAt;
    }
    if (fellBackToEvents(trace.result.log)) {
        trial.timer = eventTimer;
    }
    if (trace.result.medianNs) {
        trace.result.samplesNs.push_back(*trace.result.medianNs);
    }
    const auto [place, isNewCase] =
        gathered.places.try_emplace(std::move(arrival.caseKey), trial.cases.size());
    if (isNewCase) {
        trial.cases.push_back(std::move(trace.result));
    } else {
        trial.cases[place->second].addRepeat(trace.result);
    }
}

void TrialGatherer::settle(Series& series) {
    for (auto& arrival : std::exchange(series.undecided, {})) {
        if (!series.shapes.empty()) {
            series.shapes.insert(identityOf(arrival.trace.result.parameters));
        }
        append(*series.current, arrival);
    }
}

void TrialGatherer::add(Trace trace, std::optional<std::int64_t> line) {
    Series& series = seriesOf(trace);
    linesKnown_ = linesKnown_ && line;
    if (last_ != nullptr) {
        last_->current->lines.nextAfter = line;
    }
    last_ = &series;
    arrival_.caseKey = keyOf(trace.result);
    writeContent(arrival_.content, trace, arrival_.caseKey);
    arrival_.line = line.value_or(0);
    arrival_.number = series.traces++;
    arrival_.trace = std::move(trace);

    const bool isCopy =
        !seen_.insert(std::hash<std::string>()(arrival_.content) ^ std::hash<Digest>()(series.key)).second;
    const auto& when = arrival_.trace.observedAt;
    // Files may have been joined in either order.
    const bool afterPause =
        !isCopy && when && series.lastTime && std::chrono::abs(when->time - *series.lastTime) > longestPause;
    if (afterPause) {
        settle(series);
    }
    const bool startsSitting = afterPause && !resume(series, when->time);
    if (startsSitting && series.shapes.empty()) {
        for (const auto& item : series.current->traced.trial.cases) {
            series.shapes.insert(identityOf(item.parameters));
        }
    }
    const bool inDoubt = !isCopy && (startsSitting || !series.undecided.empty());
    const bool isRerun = inDoubt && series.shapes.contains(identityOf(arrival_.trace.result.parameters));
    if (isCopy || isRerun) {
        startBlendedMarks(series);
    }
    if (series.blendedMarks) {
        series.blendedMarks->push_back(markOf(&series.blendedMarks->back(), arrival_.content));
    }
    if (isRerun) {
        series.current->lines.last = series.current->lastOwnLine;
        startTrial(series, arrival_.trace);
        series.shapes.clear();
        settle(series);
    }
    series.current->lines.last = arrival_.line;
    series.current->lines.nextAfter.reset();
    if (isCopy) {
        return;
    }
    series.lastTime = when ? when->time : series.lastTime;
    if (inDoubt && !isRerun) {
        series.undecided.push_back(std::move(arrival_));
    } else {
        append(*series.current, arrival_);
    }
}

std::vector<TracedTrial> TrialGatherer::take() {
    for (auto& [key, series] : byKey_) {
        settle(series);
    }
    std::vector<TracedTrial> trials;
    trials.reserve(gathered_.size());
    for (auto& gathered : gathered_) {
        for (auto& item : gathered.traced.trial.cases) {
            if (item.medianNs && item.samplesNs.size() > 1) {
                item.medianNs = quantile(item.samplesNs, 0.5);
            }
        }
        gathered.traced.blended.all = byKey_.at(gathered.lines.key).blendedMarks;
        gathered.traced.lines = linesKnown_ ? std::optional(gathered.lines) : std::nullopt;
        trials.push_back(std::move(gathered.traced));
    }
    *this = TrialGatherer();
    return trials;
}

} // namespace ks
