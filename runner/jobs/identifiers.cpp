#include "runner/jobs/identifiers.h"

#include "models/base/text.h"

#include <algorithm>

namespace ks::runner {
namespace {

std::string onlyLetters(std::string_view text, std::string_view allowed) {
    std::string result(text.substr(0, 200));
    std::ranges::replace_if(
        result,
        [&](char c) {
            return !isDigit(c) && !isLowerLetter(c) && (c < 'A' || c > 'Z') && !contains(allowed, {&c, 1});
        },
        '_');
    return result;
}

} // namespace

std::string harmless(std::string_view text, std::string_view allowed) {
    return onlyLetters(lowered(text), allowed);
}

NamePool::NamePool(std::string_view reserved) {
    for (const auto word : split(reserved, " ")) {
        taken_.emplace(word);
    }
}

std::string NamePool::take(std::string_view wanted) {
    auto name = (wanted.empty() || isDigit(wanted.front()) ? "_" : "") + onlyLetters(wanted, "");
    while (!taken_.insert(name).second) {
        name += '2';
    }
    return name;
}

} // namespace ks::runner
