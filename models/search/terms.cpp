#include "models/search/terms.h"

#include "models/base/text.h"
#include "models/search/run_name.h"

#include <algorithm>

namespace ks {
namespace {

/// Takes `key` and its relation from the start of `text`, if they are there.
void takeKey(std::string_view& text, Term& term) {
    const auto folded = lowered(text.substr(0, text.find(' ')));
    const auto length = folded.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_");
    if (length == 0 || length == std::string::npos || RunName::parse(folded)) {
        return;
    }
    constexpr std::array<std::pair<std::string_view, Relation>, 6> relations{{{"<=", Relation::AtMost},
                                                                              {">=", Relation::AtLeast},
                                                                              {"<", Relation::Less},
                                                                              {">", Relation::Greater},
                                                                              {":", Relation::Equal},
                                                                              {"=", Relation::Equal}}};
    for (const auto& [sign, relation] : relations) {
        if (text.substr(length).starts_with(sign)) {
            term.key = folded.substr(0, length);
            term.relation = relation;
            text.remove_prefix(length + sign.size());
            return;
        }
    }
}

/// Returns what is left open, if anything is.
std::string_view takeValues(std::string_view& text, Term& term) {
    std::string value;
    bool quoted = false;
    bool inShape = false;
    const auto finishValue = [&] {
        if (!value.empty()) {
            term.values.push_back(lowered(std::exchange(value, {})));
        }
    };
    for (; !text.empty() && (quoted || inShape || trimmedStart(text).size() == text.size());
         text.remove_prefix(1)) {
        if (text.front() == '"') {
            quoted = !quoted;
        } else if (text.front() == ',' && !quoted && !inShape) {
            finishValue();
        } else {
            // Other brackets are text.
            const auto next = text.find_first_not_of("0123456789, ", 1);
            const bool opensShape = value.empty() && !quoted && text.front() == '[' &&
                                    (next == std::string_view::npos || text[next] == ']');
            inShape = opensShape || (inShape && text.front() != ']');
            value += text.front();
        }
    }
    finishValue();
    return quoted ? "a quotation mark" : inShape ? "a bracket" : "";
}

bool asksFor(const Term& term, std::string_view key) {
    return term.key == key && !term.negated && term.relation == Relation::Equal;
}

std::string spelled(std::string_view key, const std::vector<std::string>& values) {
    std::vector<std::string> parts;
    parts.reserve(values.size());
    for (const auto& value : values) {
        parts.push_back(quotedValue(value));
    }
    return values.empty() ? "" : std::string(key) + ":" + joined(parts, ",");
}

} // namespace

Result<std::vector<Term>, QueryError> parseTerms(std::string_view query) {
    std::vector<Term> terms;
    for (auto rest = trimmedStart(query); !rest.empty(); rest = trimmedStart(rest)) {
        Term term{.negated = rest.starts_with('-'), .begin = query.size() - rest.size()};
        rest.remove_prefix(term.negated ? 1 : 0);
        takeKey(rest, term);
        const auto open = takeValues(rest, term);
        term.end = query.size() - rest.size();
        if (!open.empty()) {
            return QueryError{term.begin, term.end, std::string(open) + " is not closed"};
        }
        if (term.values.empty() && !term.key.empty()) {
            return QueryError{term.begin, term.end, excerpt(term.key) + " needs a value"};
        }
        if (!term.values.empty()) {
            terms.push_back(std::move(term));
        }
    }
    return terms;
}

std::string quotedValue(const std::string& value) {
    return value.find_first_of(" ,") == std::string::npos && !contains(value, noBreakSpace)
               ? value
               : '"' + value + '"';
}

std::optional<std::string> withoutWordAt(std::string_view query, std::size_t begin) {
    const auto terms = parseTerms(query);
    for (const auto& term : terms ? *terms : std::vector<Term>()) {
        if (term.begin == begin && term.key.empty()) {
            return std::string(query).replace(begin, term.end - begin, term.end - begin, ' ');
        }
    }
    return std::nullopt;
}

bool hasValue(std::string_view query, std::string_view key, std::string_view value) {
    const auto terms = parseTerms(query);
    return terms && std::ranges::any_of(*terms, [&](const Term& term) {
               return asksFor(term, key) && std::ranges::count(term.values, lowered(value)) > 0;
           });
}

std::string withValue(std::string_view query, std::string_view key, std::string_view value, bool wanted) {
    const auto terms = parseTerms(query);
    Term term{.begin = query.size(), .end = query.size()};
    for (const auto& candidate : terms ? *terms : std::vector<Term>()) {
        if (asksFor(candidate, key) && (wanted || std::ranges::count(candidate.values, lowered(value)) > 0)) {
            term = candidate;
        }
    }
    std::erase(term.values, lowered(value));
    if (wanted) {
        term.values.push_back(lowered(value));
    }
    return joined({std::string(trimmed(query.substr(0, term.begin))), spelled(key, term.values),
                   std::string(trimmed(query.substr(term.end)))},
                  " ");
}

} // namespace ks
