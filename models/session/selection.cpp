#include "models/session/selection.h"

#include "models/catalog/comparison.h"

#include <algorithm>

namespace ks {

Found Found::onCurrentStacks() const {
    Matches kept = *matches;
    for (const Run* run : kept.runs) {
        kept.selected[snapshot->indexOf(*run)] = run->group->current;
    }
    std::erase_if(kept.runs, [](const Run* run) { return !run->group->current; });
    std::erase_if(kept.groups, [](const Group* group) { return !group->current; });
    return {snapshot, notebook, std::make_shared<const Matches>(std::move(kept)), rankBy};
}

Selection::Selection(QObject* parent)
    : QObject(parent), snapshot_(std::make_shared<const Snapshot>(Records())),
      notebook_(std::make_shared<const Notebook>()) {}

void Selection::setSnapshot(SnapshotPtr snapshot, NotebookPtr notebook) {
    // The old snapshot stays alive until every pane has been told of the new one.
    const auto previous = std::exchange(snapshot_, std::move(snapshot));
    notebook_ = notebook ? std::move(notebook) : notebook_;
    if (previous == snapshot_) {
        emit changed({.notebook = true});
        applyQuery([this](bool others) {
            if (others) {
                emit changed({.filter = true});
            }
        });
        return;
    }
    run_ = run_ != nullptr ? snapshot_->find(run_->digest()) : nullptr;
    std::erase_if(chosen_, [&](const Digest& digest) { return snapshot_->find(digest) == nullptr; });
    matches_ =
        std::make_shared<const Matches>(Matches{.query = matches_->query,
                                                .selected = std::vector<bool>(snapshot_->runs().size()),
                                                .filtered = matches_->filtered});
    applyQuery([this](bool /*others*/) { emit changed({.filter = true}); });
    emit changed({.snapshot = true,
                  .filter = true,
                  .group = true,
                  .run = true,
                  .chosen = true,
                  .rankBy = true,
                  .notebook = true});
}

void Selection::setQuery(std::string query) {
    query_ = std::move(query);
    applyQuery([this](bool /*others*/) { emit changed({.filter = true}); });
}

void Selection::applyQuery(const std::function<void(bool)>& then) {
    struct Answer {
        std::shared_ptr<const Matches> matches;
        std::optional<QueryError> error;
        bool others = false;
    };
    const auto work = [before = found(), query = query_] {
        Answer answer;
        auto matches = search(query, before.scope());
        if (!matches) {
            answer.error = matches.error();
            // While `gpu:` is typed, the last good query is the word `gpu`. The user never meant that, so it
            // doesn't stay in force.
            const std::string& lastGood = before.matches->query;
            matches = search(withoutWordAt(lastGood, answer.error->begin).value_or(lastGood), before.scope());
        }
        answer.matches =
            std::make_shared<const Matches>(std::move(matches ? *matches : *search("", before.scope())));
        answer.others =
            answer.matches->runs != before.matches->runs || answer.matches->query != before.matches->query;
        return answer;
    };
    search_.run(work, [this, then](Answer answer) {
        matches_ = std::move(answer.matches);
        queryError_ = std::move(answer.error);
        then(answer.others);
        emit queryChecked();
    });
}

void Selection::select(const Digest& digest) {
    const Run* run = snapshot_->find(digest);
    if (run == nullptr || run == run_) {
        return;
    }
    history_.erase(history_.begin() + (place_ + 1), history_.end());
    history_.push_back(digest);
    moveTo(place_ + 1);
}

void Selection::selectGroup(const Group& group) {
    if (&group == this->group() && matches(*run_)) {
        return;
    }
    const auto runs = group.runsBy(rankBy_);
    const auto best = std::ranges::find_if(runs, [&](const Run* run) { return matches(*run); });
    select((best != runs.end() ? *best : runs.front())->digest());
}

std::optional<std::ptrdiff_t> Selection::neighbour(std::ptrdiff_t step) const {
    for (auto place = place_ + step; place >= 0 && place < std::ssize(history_); place += step) {
        const Run* run = snapshot_->find(history_[static_cast<std::size_t>(place)]);
        if (run != nullptr && run != run_) {
            return place;
        }
    }
    return std::nullopt;
}

void Selection::moveTo(std::optional<std::ptrdiff_t> place) {
    if (!place) {
        return;
    }
    const Group* previous = group();
    place_ = *place;
    run_ = snapshot_->find(history_[static_cast<std::size_t>(place_)]);
    emit changed({.group = group() != previous, .run = true});
}

void Selection::setRankBy(RankBy basis) {
    if (std::exchange(rankBy_, basis) != basis) {
        emit changed({.rankBy = true});
    }
}

void Selection::setCurrentOnly(bool only) {
    if (std::exchange(currentOnly_, only) != only) {
        emit changed({.currentOnly = true});
    }
}

std::vector<const Run*> Selection::chosen() const {
    std::vector<const Run*> runs;
    std::ranges::transform(chosen_, std::back_inserter(runs),
                           [&](const Digest& digest) { return snapshot_->find(digest); });
    return runs;
}

bool Selection::isChosen(const Run& run) const {
    return std::ranges::count(chosen_, run.digest()) > 0;
}

void Selection::setChosen(const Run& run, bool chosen) {
    if (chosen == isChosen(run)) {
        return;
    }
    if (chosen && chosen_.size() >= maxComparedRuns) {
        emit choiceRefused();
        return;
    }
    if (chosen) {
        chosen_.push_back(run.digest());
    } else {
        std::erase(chosen_, run.digest());
    }
    emit changed({.chosen = true});
}

void Selection::clearChosen() {
    chosen_.clear();
    emit changed({.chosen = true});
}

} // namespace ks
