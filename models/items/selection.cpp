#include "models/items/selection.h"

#include "models/analysis/comparison.h"

#include <algorithm>

namespace ks {

Selection::Selection(QObject* parent)
    : QObject(parent), snapshot_(std::make_shared<const Snapshot>(Records())),
      notebook_(std::make_shared<const Notebook>()) {}

void Selection::setSnapshot(SnapshotPtr snapshot, NotebookPtr notebook) {
    // Panes may look at the old one until each has been told.
    const auto previous = std::exchange(snapshot_, std::move(snapshot));
    notebook_ = notebook ? std::move(notebook) : notebook_;
    const auto selected = matches_.selected;
    if (!applyQuery()) {
        auto lastGood = search(matches_.query, scope());
        matches_ = std::move(lastGood ? *lastGood : *search("", scope()));
    }
    if (previous == snapshot_) {
        emit changed({.filter = selected != matches_.selected, .notebook = true});
        return;
    }
    run_ = run_ != nullptr ? snapshot_->find(run_->digest()) : nullptr;
    std::erase_if(chosen_, [&](const Digest& digest) { return snapshot_->find(digest) == nullptr; });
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
    if (!applyQuery()) {
        // On the way to `gpu:` stood the word `gpu`, which was never meant as one.
        const auto meant = withoutWordAt(matches_.query, queryError_->begin);
        auto matches = meant ? search(*meant, scope()) : *queryError_;
        if (!matches) {
            return;
        }
        matches_ = std::move(*matches);
    }
    emit changed({.filter = true});
}

bool Selection::applyQuery() {
    auto matches = search(query_, scope());
    queryError_ = matches ? std::nullopt : std::optional(matches.error());
    if (matches) {
        matches_ = std::move(*matches);
    }
    return !queryError_;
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
