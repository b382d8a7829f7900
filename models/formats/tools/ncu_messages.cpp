#include "models/formats/tools/ncu_messages.h"

#include "models/base/json_parser.h"
#include "models/base/text.h"
#include "models/base/wire.h"

#include <algorithm>
#include <cmath>

namespace ks::ncu {
namespace {

/// All fields of that number that hold a text or a message.
std::vector<std::string_view> fieldsOf(std::string_view message, std::uint32_t number) {
    std::vector<std::string_view> found;
    for (wire::Reader in(message); in.next(wire::keyOf(number, wire::Type::Bytes));) {
        found.push_back(in.bytes());
    }
    return found;
}

std::string_view fieldOf(std::string_view message, std::uint32_t number) {
    const auto all = fieldsOf(message, number);
    return all.empty() ? "" : all.back();
}

std::uint64_t numberOf(std::string_view message, std::uint32_t number) {
    wire::Reader in(message);
    return in.next(wire::keyOf(number, wire::Type::Varint)) ? in.integer() : 0;
}

/// Rules write links as `@url:text:address@`, `@section:id:text@` and `@metric:name:text@`.
std::string withoutMarkup(std::string_view text) {
    std::string plain;
    for (auto at = text.find('@'); at != std::string_view::npos; at = text.find('@')) {
        plain += text.substr(0, at);
        text.remove_prefix(at + 1);
        const auto end = text.find('@');
        const auto parts = split(text.substr(0, end), ":");
        if (end == std::string_view::npos || parts.size() < 3 ||
            !std::ranges::all_of(parts[0], isLowerLetter)) {
            plain += '@';
            continue;
        }
        const auto last = text.substr(0, end).substr(parts[0].size() + parts[1].size() + 2);
        plain += parts[0] == "url" ? fmt::format("{} ({})", parts[1], last) : std::string(last);
        text.remove_prefix(end + 1);
    }
    return plain.append(text);
}

} // namespace

std::string validText(std::string_view bytes) {
    if (isValidUtf8(bytes)) {
        return std::string(bytes);
    }
    std::string text;
    while (!bytes.empty()) {
        appendCodePoint(text, takeCodePoint(bytes));
    }
    return text;
}

MetricValue metricValue(std::string_view message) {
    wire::Reader in(message);
    switch (in.next() ? in.key() : 0) {
    case wire::keyOf(1, wire::Type::Bytes):
        return validText(in.text());
    case wire::keyOf(2, wire::Type::Fixed32):
        return double{in.real32()};
    case wire::keyOf(3, wire::Type::Fixed64):
        return in.real();
    case wire::keyOf(4, wire::Type::Varint):
    case wire::keyOf(5, wire::Type::Varint):
        return static_cast<double>(in.integer());
    default:
        return {};
    }
}

std::string shape(std::string_view message) {
    return fmt::format("{}×{}×{}", numberOf(message, 1), numberOf(message, 2), numberOf(message, 3));
}

std::string processName(std::string_view message) {
    return validText(fieldOf(message, 3));
}

std::vector<SharedText> stringTable(std::string_view message) {
    std::vector<SharedText> strings;
    std::ranges::transform(fieldsOf(message, 1), std::back_inserter(strings), validText);
    return strings;
}

void addLabels(std::string_view section, std::unordered_map<std::string, SharedText>& labels) {
    const auto title = fieldOf(section, 2);
    for (const auto metric : fieldsOf(fieldOf(section, 4), 2)) {
        const auto label = fieldOf(metric, 2);
        // Its options give the names that it has on other architectures.
        auto forms = fieldsOf(metric, 7);
        forms.push_back(metric);
        for (const auto form : forms) {
            if (const std::string name(fieldOf(form, 1)); !label.empty() && !labels.contains(name)) {
                labels.emplace(name, validText(fmt::format("{}: {}", title, label)));
            }
        }
    }
}

void addAdvice(std::string_view ruleResult, std::vector<Advice>& advice) {
    using enum Advice::Kind;
    for (const auto item : fieldsOf(fieldOf(ruleResult, 3), 1)) {
        const auto message = fieldOf(item, 1);
        if (fieldOf(message, 1).empty()) {
            continue;
        }
        const auto name = fieldOf(message, 4);
        const auto type = numberOf(message, 2);
        Advice& one = advice.emplace_back(Advice{validText(name.empty() ? fieldOf(ruleResult, 2) : name),
                                                 withoutMarkup(validText(fieldOf(message, 1))),
                                                 type == 2   ? Warning
                                                 : type == 3 ? Error
                                                 : type == 4 ? Optimization
                                                             : Information});
        const auto speedup = fieldOf(item, 10);
        if (wire::Reader in(speedup); in.next(wire::keyOf(2, wire::Type::Fixed64))) {
            const double gain = in.real();
            one.gainPercent = std::isfinite(gain) ? std::optional(gain) : std::nullopt;
            one.gainIsLocal = numberOf(speedup, 1) == 1;
        }
    }
}

std::string_view unitOf(std::string_view metric) {
    if (metric.starts_with("derived__")) {
        return "";
    }
    if (contains(metric, ".pct") || metric.ends_with("_pct")) {
        return "%";
    }
    const auto dot = metric.find('.');
    const auto counter = metric.substr(0, dot);
    const auto rollUp = dot != std::string_view::npos ? metric.substr(dot) : "";
    const bool isPlain = !rollUp.empty() && contains(".sum .avg .min .max", rollUp);
    const bool isRate = rollUp.ends_with(".per_second");
    if (counter.starts_with("gpu__time_") && isPlain) {
        return "ns";
    }
    if (contains(counter, "_bytes") && (isPlain || isRate)) {
        return isRate ? "byte/s" : "byte";
    }
    if ((counter.ends_with("__cycles_elapsed") || counter.ends_with("__cycles_active")) &&
        (isPlain || isRate)) {
        return isRate ? "hz" : "cycle";
    }
    return metric == "launch__registers_per_thread"             ? "register/thread"
           : metric.starts_with("launch__shared_mem_per_block") ? "byte/block"
                                                                : "";
}

} // namespace ks::ncu
