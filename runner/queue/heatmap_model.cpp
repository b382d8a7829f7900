#include "runner/queue/heatmap_model.h"

#include "models/reports/display.h"
#include "models/session/qt_text.h"

#include <algorithm>
#include <cmath>

namespace ks::runner {

void HeatmapModel::show(SweepChoicePtr choice, std::optional<std::size_t> item) {
    const bool sameShape = choice && choice_ && choice->sweep().key == choice_->sweep().key;
    if (!sameShape) {
        beginResetModel();
    }
    choice_ = std::move(choice);
    item_ = item;
    across_ = 1;
    while (names() > 1 && across_ < variants().size() &&
           variants()[across_].defines.back() != variants()[0].defines.back()) {
        ++across_;
    }
    sameShape ? announceNewCells() : endResetModel();
}

int HeatmapModel::rows() const {
    return choice_ ? static_cast<int>(variants().size() / across_) : 0;
}

int HeatmapModel::columns() const {
    return 1 + static_cast<int>(showsEveryCase() ? 1 + choice_->sweep().cases.size() : across_);
}

std::optional<std::size_t> HeatmapModel::variantAt(int row, int column) const {
    if (row < 0 || column < 1) {
        return std::nullopt;
    }
    return static_cast<std::size_t>(row) * across_ +
           static_cast<std::size_t>(showsEveryCase() ? 0 : column - 1);
}

std::optional<std::size_t> HeatmapModel::caseAt(int column) const {
    return !showsEveryCase() ? item_
           : column > 1      ? std::optional(static_cast<std::size_t>(column - 2))
                             : std::nullopt;
}

Cell HeatmapModel::cell(int row, int column) const {
    const std::size_t place = *variantAt(row, std::max(column, 1));
    const SweepVariant& variant = variants().at(place);
    if (column == 0) {
        return {
            shown(describeDefines({variant.defines.begin(), variant.defines.end() - (names() > 1 ? 1 : 0)}))};
    }
    const auto item = caseAt(column);
    const auto ratio = choice_->overBest(place, item);
    if (!ratio) {
        return {.text = choice_->isApart(place) ? tr("set apart")
                        : !variant.outcome
                            ? toQt(missingValue)
                            : toQt((variant.settled() ? "✗ " : "") + outcomeText(*variant.outcome)),
                .toolTip = choice_->isApart(place) ? tr("It had another GPU or timer than the rest")
                                                   : shown(variant.message),
                .tone = Tone::Muted};
    }
    // One very slow variant must not make the rest look alike, nor noise look like a difference.
    const double worst = std::clamp(*choice_->overBest(choice_->ranking(item).back(), item), 1.2, 3.0);
    const bool isBest = choice_->best(item) == place;
    return {.text = toQt((isBest ? "★ " : "") + formatDuration(*choice_->timeNs(place, item))),
            .toolTip =
                shown(describeDefines(variant.defines) + ": " + (isBest ? "the best" : formatPace(*ratio))),
            .strong = isBest,
            .heat = std::min(1.0, std::log(*ratio) / std::log(worst))};
}

Heading HeatmapModel::heading(int column) const {
    if (column == 0 || !choice_) {
        return {tr("Variant")};
    }
    if (!showsEveryCase()) {
        return {shown(variants().at(static_cast<std::size_t>(column - 1)).defines.back().text()), {}, true};
    }
    const auto item = caseAt(column);
    return item ? Heading{tr("Case %1").arg(*item + 1), shown(describeAxes(choice_->sweep().cases.at(*item))),
                          true}
                : Heading{tr("All cases"), tr("Their geometric mean"), true};
}

} // namespace ks::runner
