#include "models/trials/sweep.h"

#include "models/base/statistics.h"
#include "models/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace ks {
namespace {

bool consistsOf(std::string_view text, std::string_view marks) {
    return !text.empty() && std::ranges::all_of(lowered(text), [&](char c) {
        return isDigit(c) || isLowerLetter(c) || contains(marks, {&c, 1});
    });
}

/// As with a compiler, a name alone stands for the value 1.
Result<Defines, std::string> valuesIn(std::string_view term) {
    const auto equals = term.find('=');
    const std::string name(trimmed(term.substr(0, equals)));
    if (!consistsOf(name, "_") || isDigit(name.front())) {
        return excerpt(term) + " must be a name and its values, such as BLOCK=128,256";
    }
    Defines values;
    for (const auto part : split(equals == std::string_view::npos ? "1" : term.substr(equals + 1), ",")) {
        Define define{name, std::string(trimmed(part))};
        // Compilers hand their options to a shell, which would act on other marks.
        if (!consistsOf(define.value, "_.:+-")) {
            return fmt::format("{} is no value for {}. Give numbers or names, with commas between them",
                               excerpt(define.value), name);
        }
        if (std::ranges::count(values, define) == 0) {
            values.push_back(std::move(define));
        }
    }
    return values;
}

} // namespace

std::string describeDefines(const Defines& defines) {
    std::vector<std::string> parts(defines.size());
    std::ranges::transform(defines, parts.begin(), &Define::text);
    return joined(parts, " ");
}

Result<std::vector<Defines>, std::string> variantsOf(std::span<const std::string> terms) {
    std::vector<Defines> variants(1);
    for (const auto& term : terms) {
        const auto values = valuesIn(term);
        if (!values) {
            return values.error();
        }
        if (const auto& name = values->front().name;
            std::ranges::count(variants[0], name, &Define::name) > 0) {
            return fmt::format("{0} is given twice. Put its values together, as in {0}=128,256", name);
        }
        if (variants.size() * values->size() > maxVariants) {
            return fmt::format("A sweep has at most {} variants. Give fewer values",
                               groupedDigits(maxVariants));
        }
        for (const auto& earlier : std::exchange(variants, {})) {
            for (const auto& value : *values) {
                variants.emplace_back(earlier).push_back(value);
            }
        }
    }
    return variants;
}

bool SweepVariant::settled() const {
    using enum JobOutcome;
    return outcome == Passed || outcome == Failed || outcome == CompileError || outcome == TimedOut ||
           outcome == Crashed;
}

std::size_t Sweep::settledCount() const {
    return static_cast<std::size_t>(std::ranges::count_if(variants, &SweepVariant::settled));
}

SweepChoice::SweepChoice(Sweep sweep) : sweep_(std::move(sweep)), rankings_(sweep_.cases.size() + 1) {
    std::map<Setup, int> counts;
    for (const auto& variant : sweep_.variants) {
        if (const Setup setup{variant.gpu, variant.timer}; !variant.timesNs.empty()) {
            const int count = ++counts[setup];
            commonest_ = count > counts[commonest_] ? setup : commonest_;
        }
    }
    for (std::size_t place = 0; place < rankings_.size(); ++place) {
        const auto item = place < sweep_.cases.size() ? std::optional(place) : std::nullopt;
        std::vector<std::pair<double, std::size_t>> timed;
        for (std::size_t variant = 0; variant < sweep_.variants.size(); ++variant) {
            if (const auto time = timeNs(variant, item); time && !isApart(variant)) {
                timed.emplace_back(*time, variant);
            }
        }
        std::ranges::sort(timed);
        for (const auto& [time, variant] : timed) {
            rankings_[place].push_back(variant);
        }
    }
}

std::optional<double> SweepChoice::timeNs(std::size_t variant, std::optional<std::size_t> item) const {
    const auto& times = sweep_.variants.at(variant).timesNs;
    if (times.size() != sweep_.cases.size()) {
        return std::nullopt;
    }
    return !item ? geometricMean(times) : times.at(*item) > 0 ? std::optional(times[*item]) : std::nullopt;
}

const std::vector<std::size_t>& SweepChoice::ranking(std::optional<std::size_t> item) const {
    return rankings_.at(item.value_or(sweep_.cases.size()));
}

std::optional<std::size_t> SweepChoice::best(std::optional<std::size_t> item) const {
    return ranking(item).empty() ? std::nullopt : std::optional(ranking(item).front());
}

std::optional<double> SweepChoice::overBest(std::size_t variant, std::optional<std::size_t> item) const {
    const auto time = isApart(variant) ? std::nullopt : timeNs(variant, item);
    // No timer resolves more digits, and a tie must read as one.
    return time ? std::optional(std::round(*time / *timeNs(*best(item), item) * 1e4) / 1e4) : std::nullopt;
}

std::optional<double> SweepChoice::combinedNs() const {
    std::vector<double> times(sweep_.cases.size());
    for (std::size_t item = 0; item < times.size(); ++item) {
        times[item] = best(item) ? *timeNs(*best(item), item) : 0;
    }
    return geometricMean(times);
}

bool SweepChoice::isApart(std::size_t variant) const {
    const SweepVariant& one = sweep_.variants.at(variant);
    return !one.timesNs.empty() && Setup{one.gpu, one.timer} != commonest_;
}

} // namespace ks
