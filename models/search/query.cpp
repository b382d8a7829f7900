#include "models/search/query.h"

#include "models/analysis/fields.h"
#include "models/analysis/names.h"
#include "models/analysis/ranking.h"
#include "models/records/text.h"
#include "models/search/run_name.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace ks {
namespace {

using Test = Query::Test;
/// A test, or what the value should have been.
using Made = Result<Test, std::string>;

bool mentions(std::string_view text, std::string_view folded) {
    return contains(lowered(text), folded);
}

/// Runs are tested group by group, so a test of the group is worth remembering.
template <class OfGroup>
Test perGroup(OfGroup test) {
    return [test, last = static_cast<const Group*>(nullptr), result = false](const Run& run) mutable {
        if (std::exchange(last, run.group) != run.group) {
            result = test(*run.group);
        }
        return result;
    };
}

Test operationTest(const std::string& value) {
    return perGroup([value](const Group& group) {
        return mentions(group.title, value) || mentions(group.operation.value_or(""), value);
    });
}

/// Whole words: `b200` is not GB200.
Test gpuTest(const std::string& value) {
    const auto words = [](std::string_view text) {
        return " " + replaced(replaced(lowered(text), "_", " "), "-", " ") + " ";
    };
    return perGroup([words, wanted = words(value)](const Group& group) {
        return contains(words(gpuOf(group).value_or("")), wanted);
    });
}

Test authorTest(const std::string& value) {
    return [value](const Run& run) { return run.author != nullptr && mentions(run.author->name, value); };
}

Test sourceTest(const std::string& value) {
    return [value](const Run& run) { return run.source != nullptr && run.source->slug == value; };
}

Test stackTest(const std::string& value) {
    const auto bare = [](std::string_view version) {
        return std::string(version.substr(version.starts_with('v') ? 1 : 0));
    };
    return perGroup([bare, wanted = bare(value)](const Group& group) {
        return bare(lowered(stackOf(group).value_or(""))) == wanted;
    });
}

Test groupTest(const std::string& value) {
    const auto digits = value.substr(value.find(':') + 1);
    return perGroup([digits](const Group& group) { return group.hash.startsWith(digits); });
}

Made statusTest(const std::string& value) {
    if (value == "failed") {
        return Test([](const Run& run) { return run.record->status != Status::Passed; });
    }
    if (std::ranges::count(statusNames, value) == 0) {
        return fmt::format("failed, {}", fmt::join(statusNames, ", "));
    }
    return Test([value](const Run& run) { return nameOf(run.record->status) == value; });
}

Made propertyTest(const std::string& value) {
    if (value == "contested") {
        return Test([](const Run& run) { return run.group->contested; });
    }
    if (value == "stale") {
        return Test([now = currentTime()](const Run& run) { return isStale(run, now); });
    }
    return std::string("contested or stale");
}

Test wordTest(const std::string& value) {
    return [value, name = RunName::parse(value), operation = operationTest(value), gpu = gpuTest(value),
            author = authorTest(value)](const Run& run) {
        return operation(run) || gpu(run) || author(run) || (name && name->names(run)) ||
               mentions(run.implementation != nullptr ? run.implementation->title : run.record->title, value);
    };
}

bool holds(double value, Relation relation, double bound) {
    switch (relation) {
    case Relation::Less:
        return value < bound;
    case Relation::AtMost:
        return value <= bound;
    case Relation::Greater:
        return value > bound;
    case Relation::AtLeast:
        return value >= bound;
    default:
        return value == bound;
    }
}

Made numberTest(const RunField& field, Relation relation, const std::string& value) {
    double number = 0;
    const auto parsed = std::from_chars(value.data(), value.data() + value.size(), number);
    const std::string_view unit = parsed.ptr;
    std::optional<double> bound;
    if (parsed.ec == std::errc() && std::isfinite(number)) {
        if (field.type == FieldType::Nanoseconds) {
            const auto exact = parseDurationNs(value);
            bound = exact ? static_cast<double>(*exact) : toNanoseconds(number, unit);
        } else if (unit.empty()) {
            bound = number;
        }
    }
    if (!bound) {
        return std::string(field.type == FieldType::Nanoseconds ? "a time with its unit, such as 500us"
                                                                : "a number");
    }
    return Test([&field, relation, limit = *bound](const Run& run) {
        const auto found = numberOf(field.get(run));
        return found && holds(*found, relation, limit);
    });
}

struct Key {
    std::string_view name;
    std::string_view alias;
    Made (*make)(const std::string& value) = nullptr;
    std::string_view numericField; ///< Instead of `make`.
};

template <Test (*Make)(const std::string&)>
Made always(const std::string& value) {
    return Make(value);
}

constexpr auto keys = std::to_array<Key>({
    {"op", "operation", always<operationTest>},
    {"gpu", "hardware", always<gpuTest>},
    {"author", "project", always<authorTest>},
    {"from", "", always<sourceTest>},
    {"stack", "", always<stackTest>},
    {"group", "", always<groupTest>},
    {"status", "", statusTest},
    {"is", "", propertyTest},
    {.name = "latency", .numericField = "latencyNs"},
    {.name = "sol", .numericField = "solScore"},
    {.name = "rank", .numericField = "rank"},
});

Result<Test, std::string> makeTest(const Term& term, const std::string& value) {
    if (term.key.empty()) {
        return wordTest(value);
    }
    const auto* key = std::ranges::find_if(
        keys, [&](const Key& known) { return known.name == term.key || known.alias == term.key; });
    if (key == keys.end()) {
        std::vector<std::string> names;
        names.reserve(keys.size());
        for (const auto& known : keys) {
            names.emplace_back(known.name);
        }
        return fmt::format("unknown key {}; the keys are {}", excerpt(term.key), joined(names, ", "));
    }
    if (key->make != nullptr && term.relation != Relation::Equal) {
        return fmt::format("{} is no number; write {}:value", term.key, term.key);
    }
    auto made = key->make != nullptr ? key->make(value)
                                     : numberTest(runField(key->numericField), term.relation, value);
    if (!made) {
        return fmt::format("{} takes {}, not {}", term.key, made.error(), excerpt(value));
    }
    return made;
}

} // namespace

Result<Query, QueryError> Query::parse(std::string_view text) {
    const auto terms = parseTerms(text);
    if (!terms) {
        return terms.error();
    }
    Query query;
    for (const auto& term : *terms) {
        Condition& condition = query.terms_.emplace_back(Condition{term.negated});
        for (const auto& value : term.values) {
            auto test = makeTest(term, value);
            if (!test) {
                return QueryError{term.begin, term.end, test.error()};
            }
            condition.alternatives.push_back(std::move(*test));
        }
    }
    return query;
}

Matches Query::select(const Snapshot& snapshot) const {
    // A copy, as tests remember the last group that they saw.
    const auto conditions = terms_;
    Matches matches{.runs = std::vector<bool>(snapshot.runs().size())};
    for (const auto& group : snapshot.groups()) {
        const auto earlier = matches.runCount;
        for (const Run* run : group.runs) {
            const bool selected = std::ranges::all_of(conditions, [&](const Condition& condition) {
                return std::ranges::any_of(condition.alternatives,
                                           [&](const Test& test) { return test(*run); }) != condition.negated;
            });
            matches.runs[snapshot.indexOf(*run)] = selected;
            matches.runCount += selected ? 1 : 0;
        }
        if (matches.runCount > earlier) {
            matches.groups.push_back(&group);
        }
    }
    return matches;
}

} // namespace ks
