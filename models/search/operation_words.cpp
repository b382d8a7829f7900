#include "models/search/operation_words.h"

#include "models/base/text.h"
#include "models/search/spellings.h"

#include <algorithm>
#include <unordered_set>

namespace ks {
namespace {

bool isSeparator(char c) {
    return c == ' ' || c == '_' || c == '-' || c == '.' || c == '/';
}

std::string withoutSeparators(std::string text) {
    std::erase_if(text, isSeparator);
    return text;
}

/// Whether the first words of `name`, written together, are `letters`.
bool opensWith(std::string_view name, std::string_view letters) {
    for (; !name.empty() && !letters.empty(); name.remove_prefix(1)) {
        const char c = name.front();
        if ((c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c) == letters.front()) {
            letters.remove_prefix(1);
        } else if (!isSeparator(c)) {
            return false;
        }
    }
    return letters.empty() && (name.empty() || isSeparator(name.front()));
}

/// Whether some neighbouring words of `name`, written together, are one of `spellings`.
bool spells(std::string_view name, std::span<const std::string> spellings) {
    bool startsWord = true;
    for (; !name.empty(); name.remove_prefix(1)) {
        const bool separates = isSeparator(name.front());
        const auto opens = [name](std::string_view letters) { return opensWith(name, letters); };
        if (startsWord && !separates && std::ranges::any_of(spellings, opens)) {
            return true;
        }
        startsWord = separates;
    }
    return false;
}

/// What else is meant by a word, each without separators.
std::vector<std::string> otherWordsFor(std::string_view word) {
    struct Meaning {
        std::string_view words; ///< Each finds the others.
        std::string_view kinds; ///< Those find these too, but not the reverse.
    };
    constexpr auto meanings = std::to_array<Meaning>({
        {"gemm matmul matrixmultiplication", "bmm"},
        {"gemv matvec", ""},
        {"attention attn", "gqa mla dsa mha mqa sdpa"},
        {"gqa groupedqueryattention groupedquery", ""},
        {"conv convolution", ""},
        {"rope rotary", ""},
        {"moe mixtureofexperts", ""},
        {"backward bwd", ""},
        {"forward fwd", ""},
        {"normalization normalisation norm", "rmsnorm layernorm groupnorm"},
        {"quantization quantisation quant", ""},
    });
    std::vector<std::string> others;
    for (const auto& [words, kinds] : meanings) {
        if (const auto same = split(words, " "); std::ranges::count(same, word) > 0) {
            const auto narrower = split(kinds, " ");
            others.assign(same.begin(), same.end());
            others.insert(others.end(), narrower.begin(), narrower.end());
        }
    }
    return others;
}

enum class Reach { Names, Meanings };

Filter operationFilter(const Ask& ask, Reach reach) {
    auto spellings =
        reach == Reach::Meanings ? otherWordsFor(withoutSeparators(ask.value)) : std::vector<std::string>();
    spellings.push_back(withoutSeparators(ask.value));
    std::erase(spellings, "");
    const auto isSpelled = [spellings](std::string_view name) { return spells(name, spellings); };
    const auto isNamed = [isSpelled, part = ask.value](std::string_view name) {
        return mentions(name, part) || isSpelled(name);
    };
    const auto isOfFamily = [&](std::string_view family) {
        return reach == Reach::Meanings && isSpelled(family);
    };

    // Many groups share an operation, so each is read once.
    const Records& records = ask.scope.snapshot.records();
    std::unordered_set<const Operation*> definitions;
    for (const auto& definition : records.operations) {
        if (isSpelled(definition.name) || isOfFamily(definition.family)) {
            definitions.insert(&definition);
        }
    }
    std::unordered_set<const OperationListing*> listings;
    for (const auto& listing : records.catalog.operations) {
        if (isSpelled(*listing.name) || isNamed(*listing.slug) ||
            std::ranges::any_of(listing.aliases, isNamed) || isOfFamily(*listing.family)) {
            listings.insert(&listing);
        }
    }
    return {[definitions, listings, isSpelled, part = ask.value](const Group& group) {
        return definitions.contains(group.definition) || listings.contains(group.operationListing) ||
               mentions(group.title, part) || mentions(*group.operation, part) ||
               (group.definition == nullptr && isSpelled(*group.operation));
    }};
}

} // namespace

MadeFilter byOperation(const Ask& ask) {
    return operationFilter(ask, Reach::Names);
}

MadeFilter byOperationWord(const Ask& ask) {
    return operationFilter(ask, Reach::Meanings);
}

} // namespace ks
