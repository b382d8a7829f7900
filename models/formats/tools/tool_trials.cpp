#include "models/formats/tools/tool_trials.h"

#include "models/base/canonical_json.h"
#include "models/formats/documents.h"

#include <algorithm>
#include <cmath>

namespace ks {
namespace {

/// Libraries know these trials by their marks, so what goes into them must never change. A name that is only
/// the file's stays out, as the same results add nothing from another file.
std::vector<Digest> marksOf(const Trial& trial, const std::string& rival) {
    constexpr std::size_t mostSamplesMarked = 100;
    std::vector<Digest> marks;
    auto text =
        fmt::format("{}\n{}\n{}\n{}\n", *trial.harness, trial.operation, trial.gpu.value_or(""), rival);
    const auto mark = [&] { text = marks.emplace_back(Digest::of(text)).hex(); };
    for (const auto& item : trial.cases) {
        text += fmt::format("{}\n{}\n{}\n", identityOf(item.parameters), nameOf(item.status), item.log);
        // A file that is still being written may end between two samples.
        for (const double sample :
             std::span(item.samplesNs).first(std::min(item.samplesNs.size(), mostSamplesMarked))) {
            text += canonicalNumber(sample);
            mark();
        }
        if (item.samplesNs.empty()) {
            text += canonicalNumber(item.timeNs().value_or(0));
            for (const auto& metric : item.metrics) {
                text += fmt::format("\n{} {} {}", metric.name, metric.value, metric.unit);
            }
            mark();
        }
    }
    return marks;
}

} // namespace

Trial& ToolTrials::add(const TrialHead& head, TrialCase item, const std::string& rival) {
    if (++cases_ > maxCasesPerFile) {
        throw UnreadableInput(
            fmt::format("it has over {}, which is the limit. Split it", counted(maxCasesPerFile, "case")));
    }
    std::erase_if(item.metrics,
                  [](const Metric& one) { return one.name.empty() || !std::isfinite(one.value); });
    std::erase_if(item.parameters, [](const Parameter& one) { return trimmed(one.name).empty(); });
    const auto [entry, isNew] = open_.try_emplace({head.operation, head.gpu.value_or(""), rival});
    Open& open = entry->second;
    const auto key = item.uuid.value_or("") + identityOf(item.parameters);
    if (isNew || !open.cases.insert(key).second) {
        open = {all_.size(), {key}};
        all_.push_back({.trial = {head}, .rival = rival});
    }
    Trial& trial = all_[open.place].trial;
    if (head.observedAt && (!trial.observedAt || head.observedAt->time > trial.observedAt->time)) {
        trial.observedAt = head.observedAt;
    }
    trial.cases.push_back(std::move(item));
    return trial;
}

bool ToolTrials::finish(const std::optional<std::string>& gpu, const std::optional<std::string>& operation) {
    std::erase_if(all_, [&](const TracedTrial& traced) {
        const auto fault = traced.trial.fault();
        if (fault) {
            reading_.log.refuse(std::nullopt, fmt::format("{}: {}", excerpt(traced.trial.solution), *fault));
        }
        return fault.has_value();
    });
    for (auto& traced : all_) {
        traced.marks = marksOf(traced.trial, traced.rival);
        traced.trial.gpu = traced.trial.gpu || reading_.input.gpu ? traced.trial.gpu : gpu;
        traced.trial.chosenOperation = operation;
    }
    const bool any = !all_.empty();
    reading_.addTrials(std::exchange(all_, {}));
    return any || reading_.log.refused() > 0;
}

TrialHead headOf(const Reading& reading, std::string_view tool, std::string_view operation,
                 std::string_view timer) {
    auto name = std::filesystem::path(reading.input.name).filename();
    for (const char* packing : {".gz", ".zst", ".xz", ".bz2"}) {
        name = name.extension() == packing ? name.stem() : name;
    }
    return {.operation = std::string(operation),
            .solution = name.stem().string(),
            .harness = std::string(tool),
            .timer = timer.empty() ? std::nullopt : std::optional<std::string>(timer)};
}

ParameterValue typedValue(std::string_view text) {
    text = trimmed(text);
    if (const auto whole = parseInteger(text)) {
        return *whole;
    }
    if (const auto real = parseNumber(text)) {
        const bool isWhole =
            *real == std::trunc(*real) && std::abs(*real) <= static_cast<double>(maxSafeInteger);
        return isWhole ? ParameterValue(static_cast<std::int64_t>(*real)) : ParameterValue(*real);
    }
    const auto word = lowered(text.substr(0, 6));
    return word == "true" || word == "false" ? ParameterValue(word == "true")
                                             : ParameterValue(std::string(text));
}

std::optional<double> timeIn(std::optional<double> value, double nsPerUnit) {
    // Within these, every ratio of two times is finite.
    const double time = value.value_or(0) * nsPerUnit;
    return value ? std::optional(time >= 1e-3 && time <= 1e15 ? time : 0) : std::nullopt;
}

std::optional<double> nsPer(std::string_view unit) {
    auto word = lowered(trimmed(unit));
    for (const auto& [from, to] : {std::pair{"seconds", "s"},
                                   {"second", "s"},
                                   {"secs", "s"},
                                   {"sec", "s"},
                                   {"nano", "n"},
                                   {"micro", "u"},
                                   {"milli", "m"}}) {
        word = replaced(word, from, to);
    }
    return toNanoseconds(1, word);
}

void addThroughput(TrialCase& item, std::string_view name, std::optional<double> value,
                   std::string_view unit) {
    if (value > 0.0) {
        item.metrics.push_back({name, unit, *value, Better::Higher});
    }
}

std::string asSeen(std::string_view line) {
    std::string seen;
    for (auto at = line.find("\x1B["); at != std::string_view::npos; at = line.find("\x1B[")) {
        seen += line.substr(0, at);
        line.remove_prefix(std::min(line.find_first_not_of("0123456789;", at + 2), line.size() - 1) + 1);
    }
    return replaced(seen.append(line), noBreakSpace, " ");
}

std::size_t findAnyCase(std::string_view text, std::string_view part) {
    const auto found =
        std::ranges::search(text, part, {}, [](char c) { return c >= 'A' && c <= 'Z' ? c + 32 : c; });
    return found.empty() ? std::string_view::npos : static_cast<std::size_t>(found.begin() - text.begin());
}

bool isPlainText(std::string_view head) {
    head = trimmedStart(head);
    return !startsJson(head.substr(0, head.find('\n'))) && !namesTraces(head) &&
           !contains(head, "apiVersion");
}

std::optional<double> numberIn(const JsonValue* object, std::string_view key) {
    const JsonValue* value = object != nullptr ? object->find(key) : nullptr;
    return value == nullptr                  ? std::nullopt
           : value->type == JsonType::Number ? std::optional(value->number)
                                             : parseNumber(value->text);
}

bool refuseUnlessNumber(const RecordAt& record, const JsonValue& object, std::string_view key,
                        ProblemLog& log) {
    const JsonValue* value = object.find(key);
    const bool isOther = value != nullptr && value->type != JsonType::Null && !numberIn(&object, key);
    if (isOther) {
        log.refuse(record.lineOf(*value), fmt::format("{} is no number", key));
    }
    return isOther;
}

std::string textIn(const JsonValue* object, std::string_view key) {
    const JsonValue* value = object != nullptr ? object->find(key) : nullptr;
    return value != nullptr && value->type == JsonType::String ? std::string(value->text) : "";
}

bool flagIn(const JsonValue* object, std::string_view key) {
    const JsonValue* value = object != nullptr ? object->find(key) : nullptr;
    return value != nullptr && value->type == JsonType::Boolean && value->boolean;
}

std::span<JsonValue> childrenOf(const JsonValue* object, std::string_view key) {
    const JsonValue* value = object != nullptr ? object->find(key) : nullptr;
    return value != nullptr ? value->children() : std::span<JsonValue>();
}

} // namespace ks
