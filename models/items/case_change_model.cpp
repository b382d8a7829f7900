#include "models/items/case_change_model.h"

#include "models/reports/display.h"
#include "models/reports/trial_comparison_text.h"
#include "models/session/qt_text.h"

#include <cmath>
#include <numeric>

namespace ks {

void CaseChangeModel::setProgress(ProgressPtr progress, Baseline baseline) {
    beginResetModel();
    progress_ = std::move(progress);
    baseline_ = baseline;
    recent_.clear();
    cases_.clear();
    varying_.clear();
    standard_ = !progress_        ? TrialFigures()
                : progress_->best ? progress_->assessor->sumsOf(progress_->steps[*progress_->best].trial)
                                  : progress_->subject;
    if (progress_) {
        cases_ = standard_.listed->parameters.unpacked();
        cases_.resize(standard_.listed->cases.size());
        for (const auto& parameter : cases_.empty() ? Parameters() : cases_.front()) {
            const auto lacksIt = [&](const Parameters& other) {
                return std::ranges::count(other, parameter) == 0;
            };
            if (cases_.size() == 1 || std::ranges::any_of(cases_, lacksIt)) {
                varying_.push_back(parameter.name);
            }
        }
    }
    order_.resize(cases_.size());
    std::iota(order_.begin(), order_.end(), 0);
    std::ranges::stable_sort(order_, [this](std::size_t a, std::size_t b) {
        return std::ranges::lexicographical_compare(cases_[a], cases_[b], {}, &Parameter::value,
                                                    &Parameter::value);
    });
    names_ = shown(joined(varying_, ", "));
    endResetModel();
}

std::vector<CaseChangeModel::Change> CaseChangeModel::changesIn(std::size_t version) const {
    const auto own = progress_->assessor->sumsOf(progress_->steps.at(version).trial);
    std::vector<Shift> shifts(own.listed->cases.size());
    const auto change = progress_->changeOf(version, baseline_);
    for (const auto& item : change ? std::span(change->cases) : std::span<const CaseChange>()) {
        if (item.second) {
            shifts[*item.second] = static_cast<const Shift&>(item);
        }
    }
    std::vector<Change> changes(cases_.size());
    for (const auto& [row, place] : pairTrials(standard_, own)) {
        if (row && place) {
            changes[*row] = {place, shifts[*place], own.listed->cases[*place].outcome == CaseOutcome::Failed};
        }
    }
    return changes;
}

CaseChangeModel::Change CaseChangeModel::changeAt(int row, int column) const {
    constexpr std::size_t mostKept = 200;
    if (!recent_.contains(column)) {
        if (recent_.size() == mostKept) {
            recent_.clear();
        }
        recent_[column] = changesIn(static_cast<std::size_t>(column));
    }
    return recent_[column].at(order_.at(static_cast<std::size_t>(row)));
}

Cell CaseChangeModel::cell(int row, int column) const {
    constexpr double leastWritten = 3;
    const auto [place, shift, failed] = changeAt(row, column);
    const bool compares = shift.ratio && shift.verdict != CaseVerdict::NotComparable;
    const double percent = compares ? 100 * (*shift.ratio - 1) : 0;
    const auto words = failed         ? "failed"
                       : !place       ? "not run"
                       : !shift.ratio ? "nothing to compare with"
                                      : shiftText(shift) + ": " + replaced(nameOf(shift.verdict), "_", " ");
    return {.text = failed            ? "✕"
                    : !place          ? toQt(missingValue)
                    : percent >= 99.5 ? QString::number(*shift.ratio, 'f', *shift.ratio < 9.95 ? 1 : 0) + "×"
                    : std::abs(percent) < leastWritten
                        ? QString()
                        : (percent > 0 ? "+" : "−") + QString::number(std::abs(percent), 'f', 0),
            .toolTip = heading(column).toolTip + '\n' +
                       shown(describeParameters(cases_.at(order_.at(static_cast<std::size_t>(row))))) + '\n' +
                       toQt(words),
            .tone = failed ? Tone::Bad : Tone::Normal};
}

Heading CaseChangeModel::heading(int column) const {
    const ProgressStep& step = progress_->steps.at(static_cast<std::size_t>(column));
    return {(step.regressed ? "▲" : "") + QString::number(column + 1),
            tr("Version %1: %2").arg(column + 1).arg(shown(step.trial->title()))};
}

QString CaseChangeModel::rowHeading(int row) const {
    std::vector<std::string> values;
    for (const auto& parameter : cases_.at(order_.at(static_cast<std::size_t>(row)))) {
        if (std::ranges::count(varying_, parameter.name) > 0) {
            values.push_back(parameter.valueText());
        }
    }
    return shown(joined(values, ", "));
}

} // namespace ks
