#include "models/catalog/ranking.h"

#include <algorithm>
#include <cctype>

namespace ks {
namespace {

double valueOf(const Run* run) {
    return run->record->primary ? run->record->primary->value : 0;
}

bool hasScore(const Run* run) {
    return run->eligible && run->record->solScore;
}

std::string idOrDigest(const Run* run) {
    return run->id().value_or(run->digest().hex());
}

/// The order inside a tie: higher evidence, then newer, then id.
bool precedesInTie(const Run* a, const Run* b) {
    if (a->evidence != b->evidence) {
        return a->evidence > b->evidence;
    }
    if (a->record->observedAt.time != b->record->observedAt.time) {
        return a->record->observedAt.time > b->record->observedAt.time;
    }
    return idOrDigest(a) < idOrDigest(b);
}

bool overlap(const Run* a, const Run* b) {
    const auto& first = a->record->confidence95Ns;
    const auto& second = b->record->confidence95Ns;
    return first && second && first->low <= second->high && second->low <= first->high;
}

void rankByValue(std::span<Run*> runs, bool intervalsTie) {
    std::ranges::sort(runs, [](const Run* a, const Run* b) {
        return valueOf(a) != valueOf(b) ? valueOf(a) < valueOf(b) : precedesInTie(a, b);
    });
    int rank = 0;
    for (auto first = runs.begin(); first != runs.end();) {
        auto next = first + 1;
        const auto joins = [&](const Run* run) {
            // Equal values always tie, even where that stretches a chain of intervals.
            return valueOf(run) == valueOf(*(next - 1)) ||
                   (intervalsTie &&
                    std::all_of(first, next, [&](const Run* member) { return overlap(member, run); }));
        };
        while (next != runs.end() && joins(*next)) {
            ++next;
        }
        std::sort(first, next, precedesInTie);
        for (++rank; first != next; ++first) {
            (*first)->rank = rank;
        }
    }
}

/// Returns the scored runs, best first.
std::vector<Run*> rankByScore(std::span<Run*> runs) {
    std::vector<Run*> scored;
    std::ranges::copy_if(runs, std::back_inserter(scored), hasScore);
    std::ranges::sort(scored, precedesByScore);
    int rank = 0;
    for (std::size_t i = 0; i < scored.size(); ++i) {
        rank += i == 0 || scored[i]->record->solScore != scored[i - 1]->record->solScore ? 1 : 0;
        scored[i]->scoreRank = rank;
    }
    return scored;
}

/// Whether the site says of the best run here that it isn't the best.
bool isLeaderMissing(std::span<Run*> ranked) {
    std::optional<std::int64_t> best;
    for (const Run* run : ranked) {
        if (run->official != nullptr && run->official->rank == 1) {
            return false;
        }
        if (const auto published = run->publishedRank(); published && run->rank == 1) {
            best = std::min(*published, best.value_or(*published));
        }
    }
    return best > 1;
}

bool hasTwoAuthors(std::span<Run*> runs) {
    const auto first = std::ranges::find_if(runs, [](const Run* run) { return run->author != nullptr; });
    return std::any_of(first, runs.end(), [&](const Run* run) {
        return run->author != nullptr && run->author != (*first)->author;
    });
}

} // namespace

std::vector<Ineligibility> ineligibilityOf(const Run& run) {
    std::vector<Ineligibility> reasons;
    if (run.record->status != Status::Passed) {
        reasons.push_back(Ineligibility::Status);
    }
    if (run.retracted()) {
        reasons.push_back(Ineligibility::Retracted);
    }
    if (run.superseded) {
        reasons.push_back(Ineligibility::Superseded);
    }
    if (!run.record->primary) {
        reasons.push_back(Ineligibility::MissingPrimaryMetric);
    }
    if (const auto time = run.latencyNs(); time && *time < 1) {
        reasons.push_back(*time <= 0 ? Ineligibility::NonPositiveTime : Ineligibility::ImplausibleTime);
    }
    if (run.disqualified()) {
        reasons.push_back(Ineligibility::Disqualified);
    }
    if (run.entry != nullptr && run.entry->failed() && !run.disqualified()) {
        reasons.push_back(run.entry->status == "FAILED" ? Ineligibility::MarkedFailed
                                                        : Ineligibility::MarkedIncorrect);
    }
    if (run.boundCheck == BoundCheck::FarBelow) {
        reasons.push_back(Ineligibility::BelowBound);
    }
    return reasons;
}

std::vector<std::string> ineligibilityCodes(const Run& run) {
    constexpr std::array names{
        "STATUS_",          "RETRACTED",    "SUPERSEDED",    "MISSING_PRIMARY_METRIC", "NON_POSITIVE_TIME",
        "IMPLAUSIBLE_TIME", "DISQUALIFIED", "MARKED_FAILED", "MARKED_INCORRECT",       "BELOW_BOUND"};
    std::vector<std::string> codes;
    for (const auto reason : ineligibilityOf(run)) {
        std::string& code = codes.emplace_back(names[static_cast<std::size_t>(reason)]);
        for (const char c : reason == Ineligibility::Status ? nameOf(run.record->status) : "") {
            code += c == '_' ? c : static_cast<char>(c - 'a' + 'A');
        }
    }
    return codes;
}

Evidence evidenceOf(const Run& run) {
    if (run.listing != nullptr && run.listing->review->replications >= 2) {
        return Evidence::Replicated;
    }
    if (run.listing != nullptr && run.listing->review->rerunByKernelIndex) {
        return Evidence::Verified;
    }
    const bool hasSource = run.implementation != nullptr && run.implementation->hasSource;
    return hasSource && run.record->hasRawEvidence ? Evidence::Reproducible : Evidence::Reported;
}

bool isStale(const Run& run, Time now) {
    return !run.listedOnly && now - run.record->observedAt.time > std::chrono::days(180);
}

bool precedesByScore(const Run* a, const Run* b) {
    if (!hasScore(a) || !hasScore(b)) {
        return hasScore(a) && !hasScore(b);
    }
    return a->record->solScore != b->record->solScore ? a->record->solScore > b->record->solScore
                                                      : precedesInTie(a, b);
}

Group rankGroup(std::vector<Run*> runs) {
    const auto ineligible = std::ranges::partition(runs, &Run::eligible);
    std::ranges::sort(ineligible, precedesInTie);
    const std::span eligible(runs.begin(), ineligible.begin());
    rankByValue(eligible,
                std::ranges::none_of(runs, [](const Run* run) { return run->record->source.has_value(); }));
    const auto scored = rankByScore(eligible);

    Group group{.runs = {runs.begin(), runs.end()},
                .scored = static_cast<int>(scored.size()),
                .leaderMissing = isLeaderMissing(eligible)};
    for (const Run* run : runs) {
        group.source = group.source != nullptr ? group.source : run->source;
        // The export keeps only the best few entries of a SOL-ExecBench problem.
        group.partial = group.partial || (run->source != nullptr && run->source->slug == solExecBench) ||
                        (run->rank && run->publishedRank() > run->rank);
    }
    if (group.leaderMissing) {
        for (Run* run : runs) {
            run->rank = run->scoreRank = std::nullopt;
        }
    } else if (!eligible.empty()) {
        group.ranked = static_cast<int>(eligible.size());
        group.leader = eligible.front();
        group.scoreLeader = scored.empty() ? nullptr : scored.front();
        group.contested = hasTwoAuthors(eligible);
    }
    return group;
}

std::vector<const Run*> paretoFront(const Group& group) {
    std::vector<const Run*> scored;
    std::ranges::copy_if(group.runs, std::back_inserter(scored),
                         [](const Run* run) { return hasScore(run) && run->latencyNs(); });
    std::ranges::stable_sort(scored, {}, [](const Run* run) {
        return std::pair(valueOf(run), -run->record->solScore.value_or(0));
    });
    std::vector<const Run*> front;
    for (const Run* run : scored) {
        if (front.empty() || run->record->solScore > front.back()->record->solScore) {
            front.push_back(run);
        }
    }
    return front;
}

std::vector<const Run*> recordHistory(const Group& group) {
    std::vector<const Run*> ranked(group.runs.begin(), group.runs.begin() + group.ranked);
    std::erase_if(ranked, [](const Run* run) { return run->listedOnly; });
    std::ranges::sort(
        ranked, {}, [](const Run* run) { return std::pair(run->record->observedAt.time, idOrDigest(run)); });
    std::vector<const Run*> records;
    for (const Run* run : ranked) {
        if (records.empty() || valueOf(run) < valueOf(records.back())) {
            records.push_back(run);
        }
    }
    return records;
}

} // namespace ks
