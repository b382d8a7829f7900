#include "models/trials/case_pairing.h"

#include "models/base/text.h"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace ks {
namespace {

/// A case as the sorted numbers of what it states, such as `m=128`.
using Terms = std::vector<std::size_t>;

struct Side {
    std::vector<Terms> terms;
    std::vector<std::optional<std::size_t>> partners;
};

class Vocabulary {
public:
    std::vector<Terms> termsOf(std::span<const CaseToPair> cases, bool withUuid) {
        std::vector<Terms> all;
        for (const auto& item : cases) {
            Terms& terms = all.emplace_back();
            for (const auto& parameter : *item.parameters) {
                terms.push_back(numberOf(lowered(parameter.name) + '=' + parameter.valueText()));
            }
            // With no parameters a case would be part of any, so that is a term too.
            if (terms.empty()) {
                terms.push_back(numberOf(""));
            }
            if (withUuid) {
                terms.push_back(numberOf('=' + std::to_string(item.uuidHash)));
            }
            std::ranges::sort(terms);
        }
        return all;
    }

private:
    std::size_t numberOf(std::string term) {
        return numbers_.try_emplace(std::move(term), numbers_.size()).first->second;
    }

    std::unordered_map<std::string, std::size_t> numbers_;
};

void pairEqual(Side& a, Side& b) {
    std::multimap<std::reference_wrapper<const Terms>, std::size_t, std::less<Terms>> waiting;
    for (std::size_t j = 0; j < b.terms.size(); ++j) {
        if (!b.partners[j]) {
            waiting.emplace(b.terms[j], j);
        }
    }
    for (std::size_t i = 0; i < a.terms.size(); ++i) {
        const auto found = waiting.lower_bound(a.terms[i]);
        if (!a.partners[i] && found != waiting.end() && found->first.get() == a.terms[i]) {
            a.partners[i] = found->second;
            b.partners[found->second] = i;
            waiting.erase(found);
        }
    }
}

/// Pairs each case of `fewer` with one of `more` that states the same and more. Only those that have its
/// rarest term are tried.
void pairPartial(Side& fewer, Side& more) {
    std::size_t least = SIZE_MAX;
    for (std::size_t i = 0; i < fewer.terms.size(); ++i) {
        least = fewer.partners[i] ? least : std::min(least, fewer.terms[i].size());
    }
    std::unordered_map<std::size_t, std::vector<std::size_t>> having; // The last case first.
    for (std::size_t j = more.terms.size(); j-- > 0;) {
        if (!more.partners[j] && more.terms[j].size() > least) {
            for (const auto term : more.terms[j]) {
                having[term].push_back(j);
            }
        }
    }
    for (std::size_t i = 0; i < fewer.terms.size(); ++i) {
        const Terms& terms = fewer.terms[i];
        auto& candidates =
            having[std::ranges::min(terms, {}, [&](std::size_t term) { return having[term].size(); })];
        while (!candidates.empty() && more.partners[candidates.back()]) {
            candidates.pop_back();
        }
        for (auto j = candidates.rbegin(); j != candidates.rend() && !fewer.partners[i]; ++j) {
            if (!more.partners[*j] && std::ranges::includes(more.terms[*j], terms)) {
                fewer.partners[i] = *j;
                more.partners[*j] = i;
            }
        }
    }
}

} // namespace

std::vector<std::optional<std::size_t>> pairCases(std::span<const CaseToPair> first,
                                                  std::span<const CaseToPair> second) {
    Side a;
    Side b;
    a.partners.resize(first.size());
    b.partners.resize(second.size());
    for (const bool byUuid : {true, false}) {
        Vocabulary vocabulary;
        a.terms = vocabulary.termsOf(first, byUuid);
        b.terms = vocabulary.termsOf(second, byUuid);
        pairEqual(a, b);
        pairPartial(a, b);
        pairPartial(b, a);
    }
    return std::move(a.partners);
}

} // namespace ks
