// FlashInfer's starter kit: the results that its scripts return, and the lines that they print.
#include "models/formats/registry.h"
#include "models/formats/tools/tool_trials.h"
#include "models/formats/trace_reader.h"

#include <algorithm>

namespace ks {
namespace {

/// The console shows only so much of a uuid, and the two forms must pair.
TrialCase caseOfStarterKit(std::string_view uuid, std::string_view status) {
    auto end = uuid;
    for (int i = 0; i < 8 && !end.empty(); ++i) {
        takeCodePoint(end);
    }
    TrialCase item{.parameters = {{std::string(parameters::workload),
                                   std::string(uuid.substr(0, uuid.size() - end.size()))}}};
    setStatus(item, status);
    return item;
}

bool isEntry(const JsonValue& value) {
    return !textIn(&value, "status").empty() &&
           (value.find("solution") != nullptr || value.find("latency_ms") != nullptr);
}

bool holdsEntries(const JsonValue& value) {
    return value.type == JsonType::Object && std::ranges::any_of(value.children(), isEntry);
}

bool isResults(const JsonValue& value) {
    return value.type == JsonType::Object &&
           std::ranges::any_of(value.children(), [](const JsonValue& child) {
               return holdsEntries(child) || isResults(child);
           });
}

void readDefinition(const RecordAt& definition, const std::string& under, Reading& reading,
                    ToolTrials& trials) {
    auto head = headOf(reading, tools::starterKit, definition.value.key, "");
    const auto fileName = head.solution;
    for (const auto& entry : definition.value.children()) {
        if (!isEntry(entry) && textIn(&entry, "status").empty()) {
            if (entry.type == JsonType::Object) {
                reading.log.refuse(definition.lineOf(entry), excerpt(entry.key) + " has no status");
            }
            continue;
        }
        const auto solution = textIn(&entry, "solution");
        head.solution = joined({solution.empty() ? fileName : solution, under});
        auto item = caseOfStarterKit(entry.key, textIn(&entry, "status"));
        if (refuseUnlessNumber(definition, entry, "latency_ms", reading.log)) {
            continue;
        }
        item.uuid = entry.key;
        item.medianNs = timeIn(numberIn(&entry, "latency_ms"), nsPerMs);
        item.set(quantities::referenceTime, timeIn(numberIn(&entry, "reference_latency_ms"), nsPerMs));
        item.set(quantities::maxAbsoluteError, numberIn(&entry, "max_abs_error"));
        item.set(quantities::maxRelativeError, numberIn(&entry, "max_rel_error"));
        trials.add(head, std::move(item), solution);
    }
    trials.endRun();
}

/// People save the results under keys of their own, which then name the trial.
void readUnder(const RecordAt& record, const std::string& keys, Reading& reading, ToolTrials& trials) {
    for (auto& child : record.value.children()) {
        const auto inner = record.child(child, child.key);
        if (holdsEntries(child)) {
            readDefinition(inner, keys, reading, trials);
        } else if (child.type == JsonType::Object) {
            readUnder(inner, joined({keys, child.key == "results" ? "" : std::string(child.key)}), reading,
                      trials);
        }
    }
}

void readResults(const RecordAt& record, Reading& reading, ToolTrials& trials) {
    readUnder(record, "", reading, trials);
}

bool namesResults(std::string_view text) {
    return contains(text, "\"latency_ms\"") && contains(text, "\"speedup_factor\"") &&
           contains(text, "\"status\"");
}

/// Of `Workload 906efdc6...: PASSED | 0.020 ms | 4.00x speedup`, the uuid and what follows it.
std::optional<std::pair<std::string_view, std::string_view>> workloadLine(std::string_view line) {
    constexpr std::string_view start = "workload ";
    line = trimmed(line);
    const auto end = line.find("...:");
    if (end == std::string_view::npos || findAnyCase(line, start) != 0) {
        return std::nullopt;
    }
    return std::pair(line.substr(start.size(), end - start.size()), line.substr(end + 4));
}

bool isConsole(std::string_view head) {
    return contains(head, "...") && isPlainText(head) &&
           std::ranges::any_of(split(head, "\n"),
                               [](std::string_view line) { return workloadLine(asSeen(line)).has_value(); });
}

void readFigures(std::span<const std::string_view> parts, TrialCase& item) {
    for (const auto part : parts) {
        const auto text = trimmed(part);
        if (text.ends_with(" ms")) {
            item.medianNs = timeIn(parseNumber(text.substr(0, text.size() - 3)), nsPerMs);
        }
        for (const auto error : split(text, ",")) {
            const auto value = parseNumber(error.substr(error.find('=') + 1));
            item.set(quantities::maxAbsoluteError, contains(error, "abs_err=") ? value : std::nullopt);
            item.set(quantities::maxRelativeError, contains(error, "rel_err=") ? value : std::nullopt);
        }
    }
}

bool readConsole(TextLines& lines, Reading& reading) {
    ToolTrials trials(reading);
    auto head = headOf(reading, tools::starterKit, unknownOperation, "");
    while (const auto line = lines.next()) {
        const auto seen = asSeen(line->text);
        const auto text = trimmed(seen);
        if (const auto found = workloadLine(text)) {
            const auto parts = split(found->second, "|");
            auto item = caseOfStarterKit(found->first, parts.front());
            readFigures(parts, item);
            if (!item.medianNs && (item.status == Status::Passed ||
                                   std::string_view("passed").starts_with(lowered(trimmed(parts.front()))))) {
                reading.log.refuse(line->number, "this workload has no time in ms. Is the line cut off?");
            } else {
                trials.add(head, std::move(item));
            }
        } else if (text.ends_with(':') && isAxisName(text.substr(0, text.size() - 1))) {
            trials.endRun();
            head.operation = text.substr(0, text.size() - 1);
        }
    }
    return trials.finish();
}

} // namespace

const Format starterKitFormat{"starter-kit", "results of FlashInfer's starter kit",
                              "The results of FlashInfer's starter kit as JSON, under any keys of your own",
                              DocumentFormat{isResults, runByRun<readResults>, namesResults, "status"}};
const Format starterKitConsoleFormat{"starter-kit-console", "console lines of FlashInfer's starter kit",
                                     "What the starter kit's run_local.py and run_modal.py print",
                                     TextFormat{isConsole, readConsole}};

} // namespace ks
