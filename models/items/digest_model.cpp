#include "models/items/digest_model.h"

#include "models/reports/display.h"
#include "models/session/qt_text.h"

namespace ks {
namespace {

Cell digestCell(const std::optional<std::string>& digits) {
    if (!digits) {
        return {.text = toQt(missingValue), .tone = Tone::Muted};
    }
    const auto whole = toQt(std::string(digestScheme) + *digits);
    return {.text = toQt(digits->substr(0, 12)), .toolTip = whole, .copyText = whole, .monospace = true};
}

Cell outcomeCell(DigestCheck::Outcome outcome) {
    switch (outcome) {
    case DigestCheck::Outcome::Match:
        return {.text = DigestModel::tr("✓ match"),
                .toolTip = DigestModel::tr(
                    "The record is unchanged. That doesn't show that the measurement is true."),
                .tone = Tone::Good};
    case DigestCheck::Outcome::Mismatch:
        return {.text = DigestModel::tr("✗ differ"), .tone = Tone::Bad, .strong = true};
    case DigestCheck::Outcome::NotInLibrary:
        return {.text = DigestModel::tr("not held"),
                .toolTip = DigestModel::tr("The library lacks the manifest to compute it from."),
                .tone = Tone::Muted};
    default:
        return {.text = DigestModel::tr("not stated"), .tone = Tone::Muted};
    }
}

} // namespace

void DigestModel::setChecks(std::vector<DigestCheck> checks) {
    beginResetModel();
    checks_ = std::move(checks);
    endResetModel();
}

Cell DigestModel::cell(int row, int column) const {
    const DigestCheck& check = checkAt(row);
    switch (column) {
    case Subject:
        return {toQt(check.subject)};
    case Stated:
        return digestCell(check.stated);
    case Computed:
        return digestCell(check.computed ? std::optional(check.computed->hex()) : std::nullopt);
    default:
        return outcomeCell(check.outcome());
    }
}

Heading DigestModel::heading(int column) const {
    return {QStringList{tr("Digest of"), tr("Stated"), tr("Computed"), tr("Check")}.at(column)};
}

} // namespace ks
