#include "views/pages/standings_page.h"

#include "models/items/qt_text.h"
#include "models/sheets/standings_sheets.h"

#include <QSplitter>

#include <set>

namespace ks {

StandingsPage::StandingsPage(Selection& selection, LibrarySession& library)
    : Page(selection), library_(library), authors_(new SheetPanel(selection, "standings", tr("Standings"))),
      own_(makePanel("entrant", tr("One author's groups"))), me_(makeButton("thisIsMe", tr("This is me"))),
      rivalBox_(makeComboBox("rival", tr("The other author"), 16)) {
    me_->setCheckable(true);
    me_->setToolTip(toolTipOf(
        tr("Opens this page on the marked author, and has Changes report the records that they lose.\n"
           "Mark more than one if you enter under several names.")));
    authors_->controls()->addWidget(me_);
    authors_->table().setSelectionMode(QAbstractItemView::SingleSelection);
    own_->controls()->setSpacing(2);
    views_ = addChoices(own_->controls(), this,
                        {{"viewBest", tr("Best runs")},
                         {"viewMissing", tr("Not entered")},
                         {"viewVersus", tr("Head to head")}});
    own_->controls()->addWidget(rivalBox_);

    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(authors_);
    splitter->addWidget(own_);
    splitter->setSizes({4400, 5600});
    pageLayout(this)->addWidget(splitter);
    setFocusProxy(authors_);

    connect(&authors_->table(), &SheetView::itemPicked, this, [this](std::size_t item) {
        author_ = standings_.at(item).author;
        authorKey_ = keyOf(*author_);
        fillRivals();
        fillEntrant();
    });
    connect(&authors_->table(), &TableView::activated, own_, qOverload<>(&QWidget::setFocus));
    connect(me_, &QPushButton::clicked, this, &StandingsPage::claim);
    connect(views_, &QButtonGroup::idClicked, this, &StandingsPage::fillEntrant);
    connect(rivalBox_, &QComboBox::activated, this, [this](int index) {
        rivalKey_ = keyOf(*rivals_.at(static_cast<std::size_t>(index)));
        fillEntrant();
    });
}

void StandingsPage::fill() {
    const Entrant me = findMe(*selection().snapshot(), selection().notebook());
    standings_ = standingsOf(selection().matches().runs, selection().rankBy());
    authors_->setSheet(standingsSheet(standings_, me, selection().rankBy()));

    const auto claimTo = [&](const Standing& standing) {
        return keyOf(*standing.author) == authorKey_ ? 2 : me.includes(standing.author) ? 1 : 0;
    };
    const auto picked = std::ranges::max_element(standings_, {}, claimTo);
    const bool any = picked != standings_.end();
    author_ = any ? picked->author : nullptr;
    authors_->table().showItem(any ? std::optional(static_cast<std::size_t>(picked - standings_.begin()))
                                   : std::nullopt);
    fillRivals();
    fillEntrant();
}

Entrant StandingsPage::entrant() const {
    const Entrant me = findMe(*selection().snapshot(), selection().notebook());
    return me.includes(author_) ? me : Entrant{{author_}};
}

/// Those met in the most groups come first.
void StandingsPage::fillRivals() {
    const Entrant own = entrant();
    std::set<const Group*> entered;
    for (const Run* run : bestRuns(selection().matches().runs, own, selection().rankBy())) {
        entered.insert(run->group);
    }
    std::vector<const Run*> beside;
    std::ranges::copy_if(selection().matches().runs, std::back_inserter(beside), [&](const Run* run) {
        return entered.contains(run->group) && !own.includes(run->author);
    });
    auto met = standingsOf(beside, selection().rankBy());
    std::ranges::stable_sort(met, std::greater(), &Standing::entered);

    const Entrant me = findMe(*selection().snapshot(), selection().notebook());
    rivals_.clear();
    rivalBox_->clear();
    for (const auto& standing : met) {
        rivals_.push_back(standing.author);
        rivalBox_->addItem(
            QString("%1 (%2)").arg(shown(standing.author->name), QString::number(standing.entered)));
    }
    const auto chosen = std::ranges::max_element(rivals_, {}, [&](const Author* rival) {
        return keyOf(*rival) == rivalKey_ ? 2 : me.includes(rival) ? 1 : 0;
    });
    rivalBox_->setCurrentIndex(static_cast<int>(chosen - rivals_.begin()));
}

void StandingsPage::fillEntrant() {
    const bool isMe = findMe(*selection().snapshot(), selection().notebook()).includes(author_);
    me_->setEnabled(author_ != nullptr);
    me_->setChecked(isMe);
    me_->setText(isMe ? tr("✓ This is me") : tr("This is me"));
    own_->setVisible(author_ != nullptr);
    rivalBox_->setVisible(views_->checkedId() == HeadToHead && !rivals_.empty());
    if (author_ == nullptr) {
        return;
    }
    const Entrant own = entrant();
    const Matches& matches = selection().matches();
    const RankBy basis = selection().rankBy();
    own_->setSheet(
        views_->checkedId() == BestRuns ? bestRunsSheet(matches.runs, own, basis)
        : views_->checkedId() == NotEntered
            ? absencesSheet(*selection().snapshot(), matches.groups, own, basis)
        : rivals_.empty()
            ? Sheet{.emptyText =
                        "No other author ranks in their groups, among the runs that the search selects."}
            : headToHeadSheet(matches.runs, own,
                              {{rivals_.at(static_cast<std::size_t>(rivalBox_->currentIndex()))}}, basis),
        shown(own.name()));
}

void StandingsPage::claim(bool isMe) {
    authorKey_ = keyOf(*author_);
    Entrant me = findMe(*selection().snapshot(), selection().notebook());
    std::erase(me.authors, author_);
    if (isMe) {
        me.authors.push_back(author_);
    }
    library_.perform(
        [value = me.settingValue()](Library& library) { return library.changeSetting(Setting::Me, value); });
}

} // namespace ks
