#include "models/search/shape_search.h"

#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/hardware/gpu_identity.h"
#include "models/search/keys.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace ks {
namespace {

struct Candidate {
    ShapeMatch match;
    double distance = 0; ///< The sum of the logarithms of how many times each axis is off.
};

Axes allAxesOf(const Group& group) {
    const auto own = group.workload->cases.front();
    return group.definition != nullptr
               ? completedAxes(own, group.definition->constants, group.definition->derived)
               : own;
}

/// Empty if its case lacks one of the axes.
std::optional<Candidate> candidateOf(const Run& run, const Axes& asked) {
    const Group& group = *run.group;
    const auto all = allAxesOf(group);
    Candidate candidate{{.run = &run, .exact = true}};
    for (const auto& axis : asked) {
        const auto value = valueOfAxis(all, axis.name);
        if (!value || *value < 0) {
            return std::nullopt;
        }
        candidate.match.axes.push_back({axis.name, *value});
        candidate.match.exact = candidate.match.exact && value == axis.value;
        candidate.distance +=
            std::abs(std::log1p(static_cast<double>(*value)) - std::log1p(static_cast<double>(axis.value)));
    }
    for (const auto& axis : group.workload->cases.front()) {
        if (!valueOfAxis(asked, axis.name) &&
            (group.definition == nullptr || !valueOfAxis(group.definition->constants, axis.name))) {
            candidate.match.axes.push_back(axis);
        }
    }
    return candidate;
}

bool isNearer(const Candidate& a, const Candidate& b) {
    return std::tuple(!a.match.exact, a.distance, a.match.run->latencyNs(), a.match.run->digest()) <
           std::tuple(!b.match.exact, b.distance, b.match.run->latencyNs(), b.match.run->digest());
}

/// Of one GPU's candidates.
void keepNearest(std::vector<Candidate>& candidates, const Axes& asked) {
    std::ranges::sort(candidates, isNearer);
    const auto shapeOf = [&](const Candidate& one) {
        return Axes(one.match.axes.begin(), one.match.axes.begin() + std::ssize(asked));
    };
    std::vector<Axes> shapes{shapeOf(candidates.front())};
    for (std::size_t i = 0; i < asked.size() && !candidates.front().match.exact; ++i) {
        for (const auto side : {std::strong_ordering::less, std::strong_ordering::greater}) {
            const auto nearest = std::ranges::find_if(candidates, [&](const Candidate& one) {
                return (one.match.axes[i].value <=> asked[i].value) == side;
            });
            // Where the nearest has this axis right, a case that hasn't is no neighbour of interest.
            if (nearest != candidates.end() && shapes.front()[i] != asked[i]) {
                shapes.push_back(shapeOf(*nearest));
            }
        }
    }
    std::erase_if(candidates,
                  [&](const Candidate& one) { return std::ranges::count(shapes, shapeOf(one)) == 0; });
}

/// Takes the shape's terms out of `query`.
Result<Axes, QueryError> takeShape(std::string& query) {
    const auto terms = parseTerms(query);
    Axes asked;
    for (const auto& term : terms ? *terms : std::vector<Term>()) {
        if (term.key.empty() || findSearchKey(term.key) != nullptr || term.negated ||
            term.relation != Relation::Equal) {
            continue;
        }
        const auto value = term.values.size() == 1 ? parseInteger(term.values.front()) : std::nullopt;
        if (!value || *value < 0 || valueOfAxis(asked, term.key)) {
            return QueryError{term.begin, term.end,
                              "a shape has one size for each axis. Write it without commas, as in m=2300"};
        }
        asked.push_back({term.key, *value});
        query.replace(term.begin, term.end - term.begin, term.end - term.begin, ' ');
    }
    if (asked.empty()) {
        return QueryError{0, query.size(), "give the size of an axis too, as in op:gemm_n4096_k4096 m=2300"};
    }
    return asked;
}

} // namespace

Result<ShapeMatches, QueryError> findShape(std::string_view query, const SearchScope& scope) {
    // The whole query first, for its errors and for the suites that have the shape.
    const auto whole = search(query, scope);
    std::string rest(query);
    const auto asked = whole ? takeShape(rest) : whole.error();
    const auto selected = asked ? search(rest, scope) : asked.error();
    if (!selected) {
        return selected.error();
    }
    // A forward and a backward pass of one case are different work.
    std::map<std::tuple<const Environment*, const Workload*, const Protocol*>, const Run*> firsts;
    for (const Run* run : selected->runs) {
        const Group& group = *run->group;
        if (run->eligible && run->latencyNs() && group.workload != nullptr && !group.workload->isSuite) {
            firsts.try_emplace({group.environment, group.workload, group.protocol}, run);
        }
    }
    std::map<GpuId, std::map<std::pair<const Workload*, std::optional<std::string>>, const Run*>> best;
    for (const auto& [key, run] : firsts) {
        const Group& group = *run->group;
        const Run*& known =
            best[GpuId(gpuOf(group).value_or(""))]
                [{group.workload, group.protocol != nullptr ? group.protocol->variant : std::nullopt}];
        known = known == nullptr || run->latencyNs() < known->latencyNs() ? run : known;
    }
    std::vector<Candidate> kept;
    for (const auto& [gpu, cases] : best) {
        std::vector<Candidate> candidates;
        for (const auto& [key, run] : cases) {
            if (auto candidate = candidateOf(*run, *asked)) {
                candidates.push_back(std::move(*candidate));
            }
        }
        if (!candidates.empty()) {
            keepNearest(candidates, *asked);
            kept.insert(kept.end(), candidates.begin(), candidates.end());
        }
    }
    std::ranges::sort(kept, isNearer);
    ShapeMatches found{.asked = *asked,
                       .inSuites = std::ranges::any_of(
                           whole->groups, [](const Group* group) { return group->workload->isSuite; })};
    std::ranges::transform(kept, std::back_inserter(found.matches), &Candidate::match);
    return found;
}

} // namespace ks
