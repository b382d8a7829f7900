#include "views/problems/problem_heading.h"

#include "models/catalog/names.h"
#include "models/reports/problem_text.h"
#include "models/session/qt_text.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QBoxLayout>
#include <QLabel>

namespace ks {

ProblemHeading::ProblemHeading()
    : buttons_(new QHBoxLayout), title_(makeLabel("problemTitle")),
      identity_(makeLabel("problemIdentity", Tone::Muted)), description_(makeLabel("problemDescription")),
      leader_(makeLabel("problemLeader")), limit_(makeLabel("problemLimit")) {
    title_->setFont(Theme::font(1.25, QFont::Medium));
    leader_->setFont(Theme::font(1, QFont::Medium));
    leader_->setContentsMargins(0, 4, 0, 0);
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    row->addWidget(title_, 1);
    row->addLayout(buttons_);
    auto* column = addPadded(pageLayout(this));
    column->setContentsMargins(12, 4, 12, 2);
    column->addLayout(row);
    for (auto* label : {identity_, description_, leader_, limit_}) {
        column->addWidget(label);
    }
}

void ProblemHeading::present(const ProblemFacts& facts, const std::optional<std::string>& description) {
    constexpr qsizetype mostShown = 700;
    const auto whole = shownLines(description.value_or("")).join(' ').simplified();
    title_->setText(shown(operationTitle(facts.headroom.name)));
    setOptionalText(identity_, shown(identityLine(facts)));
    setOptionalText(description_, whole.size() > mostShown ? whole.left(mostShown) + "…" : whole);
    description_->setToolTip(toolTipOf(whole.size() > mostShown ? whole.left(4000) : QString()));
    leader_->setText(shown(leaderLine(facts)));
    setOptionalText(limit_, shown(limitLine(facts)));
}

} // namespace ks
