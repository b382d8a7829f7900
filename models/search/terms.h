#pragma once

#include "models/base/problem.h"

#include <string_view>
#include <vector>

// The syntax of a query, before its keys mean anything.
namespace ks {

enum class Relation { Equal, Less, AtMost, Greater, AtLeast };

/// `word`, `key:a,b`, `-key>=value`
struct Term {
    bool negated = false;
    std::string key; ///< In lower case; empty for a bare word.
    Relation relation = Relation::Equal;
    std::vector<std::string> values; ///< Alternatives, in lower case.
    std::size_t begin = 0;           ///< Byte offsets in the query.
    std::size_t end = 0;
};

struct QueryError {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::string message;
};

Result<std::vector<Term>, QueryError> parseTerms(std::string_view query);

/// In quotation marks, if a query needs them.
std::string quotedValue(const std::string& value);
/// The query without the bare word that begins at that byte; empty if none does.
std::optional<std::string> withoutWordAt(std::string_view query, std::size_t begin);
/// Whether the query asks for `key:value`, alone or among alternatives.
bool hasValue(std::string_view query, std::string_view key, std::string_view value);
/// The query with `value` added to the alternatives of `key`, or taken from them.
std::string withValue(std::string_view query, std::string_view key, std::string_view value, bool wanted);

} // namespace ks
