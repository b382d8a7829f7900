#include "views/common/what_if_field.h"

#include "models/reports/placing_text.h"
#include "models/session/qt_text.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

namespace ks {

WhatIfField::WhatIfField(const char* objectName)
    : field_(named(new QLineEdit, objectName, tr("What if: a latency or a SOL score"))),
      answer_(makeLabel(qPrintable(QString(objectName) + "Answer"))) {
    field_->setPlaceholderText(tr("What if: 24 us, 0.61"));
    field_->setFixedWidth(fontMetrics().horizontalAdvance(field_->placeholderText()) + 24);
    answer_->setFont(Theme::font(0.9));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 0, 12, 6);
    row->setSpacing(8);
    row->addWidget(field_);
    row->addWidget(answer_, 1);
    connect(field_, &QLineEdit::textEdited, this, [this] {
        answer();
        emit edited();
    });
}

void WhatIfField::setGroup(const Group* group) {
    group_ = group;
    if (group != nullptr && std::exchange(workload_, group->record().workload) != group->record().workload) {
        field_->clear();
    }
    answer();
}

void WhatIfField::answer() {
    const auto parsed = WhatIf::parse(field_->text().toStdString());
    typed_ = parsed && group_ != nullptr ? *parsed : WhatIf();
    setTone(answer_, parsed ? Tone::Normal : Tone::Muted);
    answer_->setToolTip({});
    if (!parsed || group_ == nullptr) {
        answer_->setText(tr("A latency with its unit, a SOL score or both"));
        return;
    }
    const Placing placing = placeIn(*group_, typed_.latencyNs, typed_.solScore);
    const auto line = shown(rankLine(placing));
    answer_->setText(placing.rank || placing.scoreRank ? tr("It would be %1.").arg(line) : line);
    answer_->setToolTip(
        toolTipOf((shown(gapLine(placing, RankBy::Latency)) + '\n' + shown(gapLine(placing, RankBy::Score)))
                      .trimmed()));
}

} // namespace ks
