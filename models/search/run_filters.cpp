#include "models/search/run_filters.h"

#include "models/base/text.h"
#include "models/catalog/fields.h"
#include "models/catalog/ranking.h"
#include "models/search/group_filters.h"
#include "models/search/operation_words.h"
#include "models/search/run_name.h"
#include "models/search/spellings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <unordered_set>

namespace ks {
namespace {

template <class Test>
Filter ofRun(Test test) {
    return {.ofRun = std::move(test)};
}

std::optional<bool> parseFlag(std::string_view text) {
    if (text == "true" || text == "yes" || text == "1") {
        return true;
    }
    return text == "false" || text == "no" || text == "0" ? std::optional(false) : std::nullopt;
}

Filter byFlag(bool Implementation::*flag, bool wanted) {
    return ofRun([=](const Run& run) {
        return (run.implementation != nullptr && run.implementation->*flag) == wanted;
    });
}

std::string usualName(std::string_view name) {
    const auto folded = lowered(name);
    return folded == "torch" ? "pytorch" : folded == "c++" ? "cpp" : replaced(folded, "-", "_");
}

/// `generated` is short for `llm-generated`.
bool hasRole(const Implementation& implementation, std::string_view wanted) {
    return implementation.role && hasWords(lowered(*implementation.role), wanted);
}

std::optional<double> parseTime(const std::string& text) {
    if (const auto exact = parseDurationNs(text)) {
        return static_cast<double>(*exact);
    }
    double number = 0;
    const auto parsed = std::from_chars(text.data(), text.data() + text.size(), number);
    return parsed.ec == std::errc() && std::isfinite(number) ? toNanoseconds(number, parsed.ptr)
                                                             : std::nullopt;
}

} // namespace

std::vector<std::string> frameworksOf(const Run& run) {
    std::vector<std::string> names;
    if (const auto* environment = run.group->environment; environment != nullptr && environment->framework) {
        names.push_back(usualName(environment->framework->substr(0, environment->framework->find(' '))));
    }
    if (run.implementation != nullptr && run.implementation->interface) {
        if (auto name = usualName(*run.implementation->interface); names.empty() || names.front() != name) {
            names.push_back(std::move(name));
        }
    }
    return names;
}

Filter byWord(const Ask& ask) {
    std::vector<Filter> readings;
    for (const auto make : {byOperationWord, byVariant, byGpu, byShape, byDtype, byArchitecture}) {
        // Every architecture has a number, and `unknown` is no reading of a word.
        const bool applies = make != byArchitecture || std::ranges::any_of(ask.value, isDigit);
        if (auto filter = make(ask); filter && applies) {
            readings.push_back(std::move(*filter));
        }
    }
    // Read here in the order in which they lie in memory, which is far quicker than run by run.
    const auto& implementations = ask.scope.snapshot.records().implementations;
    std::vector<bool> titles;
    titles.reserve(implementations.size());
    for (const auto& implementation : implementations) {
        titles.push_back(mentions(implementation.title, ask.value) || hasRole(implementation, ask.value));
    }
    return {[readings](const Group& group) {
                return std::ranges::any_of(readings,
                                           [&](const Filter& filter) { return filter.ofGroup(group); });
            },
            [word = ask.value, name = RunName::parse(ask.value), author = byAuthor(ask)->ofRun,
             titles = std::move(titles), first = implementations.data()](const Run& run) {
                return author(run) || (name && name->names(run)) ||
                       (run.implementation != nullptr
                            ? titles[static_cast<std::size_t>(run.implementation - first)]
                            : mentions(run.record->title, word));
            }};
}

MadeFilter byAuthor(const Ask& ask) {
    std::unordered_set<const Author*> authors;
    for (const auto& author : ask.scope.snapshot.authors()) {
        if (mentions(author.name, ask.value) || author.project == ask.value) {
            authors.insert(&author);
        }
    }
    return ofRun([authors](const Run& run) { return authors.contains(run.author); });
}

MadeFilter byRole(const Ask& ask) {
    return ofRun([wanted = ask.value](const Run& run) {
        return run.implementation != nullptr && hasRole(*run.implementation, wanted);
    });
}

MadeFilter byProjectKind(const Ask& ask) {
    return ofRun(
        [wanted = ask.value](const Run& run) { return run.author != nullptr && run.author->kind == wanted; });
}

MadeFilter byDataSource(const Ask& ask) {
    return ofRun(
        [slug = ask.value](const Run& run) { return run.source != nullptr && run.source->slug == slug; });
}

MadeFilter bySourceCode(const Ask& ask) {
    const auto wanted = parseFlag(ask.value);
    return wanted ? byFlag(&Implementation::hasSource, *wanted) : byDataSource(ask);
}

MadeFilter byInstallable(const Ask& ask) {
    const auto wanted = parseFlag(ask.value);
    return wanted ? byFlag(&Implementation::installable, *wanted) : MadeFilter(std::string("true or false"));
}

MadeFilter byLanguage(const Ask& ask) {
    return ofRun([wanted = usualName(ask.value)](const Run& run) {
        return usualName(run.implementation != nullptr ? run.implementation->language : "unknown") == wanted;
    });
}

MadeFilter byFramework(const Ask& ask) {
    return ofRun([wanted = usualName(ask.value)](const Run& run) {
        return std::ranges::count(frameworksOf(run), wanted) > 0;
    });
}

MadeFilter byLicense(const Ask& ask) {
    return ofRun([wanted = ask.value](const Run& run) {
        const bool stated = run.implementation != nullptr && run.implementation->license;
        const auto license = stated ? lowered(*run.implementation->license) : "unknown";
        if (wanted == "permissive") {
            return stated && isPermissiveLicense(license);
        }
        const auto ids = replaced(replaced(license, "(", ""), ")", "");
        return license == wanted || std::ranges::count(split(ids, " "), wanted) > 0 ||
               (wanted == "unknown" && license == "noassertion");
    });
}

MadeFilter byTrust(const Ask& ask) {
    for (const auto level :
         {Evidence::Reported, Evidence::Reproducible, Evidence::Verified, Evidence::Replicated}) {
        if (nameOf(level) == ask.value) {
            const auto relation = ask.relation == Relation::Equal ? Relation::AtLeast : ask.relation;
            return ofRun([=](const Run& run) { return holds(run.evidence, relation, level); });
        }
    }
    return std::string("reported, reproducible, verified or replicated");
}

MadeFilter byStatus(const Ask& ask) {
    if (ask.value == "failed") {
        return ofRun([](const Run& run) { return run.record->status != Status::Passed; });
    }
    const auto status = enumNamed<Status>(statusNames, ask.value);
    if (!status) {
        return fmt::format("failed, {}", fmt::join(statusNames, ", "));
    }
    return ofRun([status](const Run& run) { return run.record->status == status; });
}

MadeFilter byId(const Ask& ask) {
    const auto wanted = ask.value.substr(ask.value.starts_with('#') ? 1 : 0);
    return ofRun([wanted, name = RunName::parse(wanted)](const Run& run) {
        const auto external = lowered(run.record->externalId.value_or(""));
        return external == wanted || std::ranges::count(split(external, "/"), wanted) > 0 ||
               (name && name->names(run));
    });
}

MadeFilter byProperty(const Ask& ask) {
    if (ask.value == "contested") {
        return Filter{&Group::contested};
    }
    if (ask.value == "current") {
        return Filter{&Group::current};
    }
    if (ask.value == "baseline" || ask.value == "generated") {
        return byRole(ask);
    }
    if (ask.value == "suite") {
        return Filter{
            [](const Group& group) { return group.workload != nullptr && group.workload->isSuite; }};
    }
    if (ask.value == "stale") {
        return ofRun([now = currentTime()](const Run& run) { return isStale(run, now); });
    }
    if (ask.value != "noted") {
        return std::string("current, contested, baseline, generated, stale, noted or suite");
    }
    std::unordered_set<Digest> noted;
    for (const auto& note : ask.scope.notebook.notes) {
        noted.insert(note.run);
    }
    return ofRun([noted](const Run& run) { return noted.contains(run.digest()); });
}

MadeFilter byObserved(const Ask& ask) {
    const auto length = ask.value.size();
    if ((length != 4 && length != 7 && length != 10) ||
        !Instant::parse(ask.value + std::string("0000-01-01T00:00Z").substr(length))) {
        return std::string("a date such as 2026, 2026-07 or 2026-07-15");
    }
    // A month is one value, so `>2026-07` starts in August.
    return ofRun([date = ask.value, relation = ask.relation](const Run& run) {
        return !run.listedOnly && holds(run.record->observedAt.date().substr(0, date.size()), relation, date);
    });
}

MadeFilter byField(std::string_view name, const Ask& ask) {
    const RunField& field = runField(name);
    const bool isTime = field.type == FieldType::Nanoseconds;
    const bool isFactor = name == "speedup" && ask.value.ends_with('x');
    const auto bound = isTime ? parseTime(ask.value)
                              : parseNumber(ask.value.substr(0, ask.value.size() - (isFactor ? 1 : 0)));
    if (!bound) {
        return std::string(isTime ? "a time with its unit, such as 500us" : "a number");
    }
    return ofRun([&field, relation = ask.relation, limit = *bound](const Run& run) {
        const auto found = numberOf(field.get(run));
        return found && holds(*found, relation, limit);
    });
}

} // namespace ks
