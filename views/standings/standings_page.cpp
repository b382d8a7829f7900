#include "views/standings/standings_page.h"

#include "models/library/setting_store.h"
#include "models/reports/sheets/standings_sheets.h"
#include "models/session/qt_text.h"
#include "views/pages/current_stacks_box.h"

#include <QSplitter>

namespace ks {

StandingsPage::StandingsPage(const Workspace& workspace)
    : SheetPage(workspace.selection), library_(workspace.library),
      authors_(new SheetPanel(selection(), "standings", tr("Standings"))),
      own_(makePanel("entrant", tr("One author's groups"))), me_(makeButton("thisIsMe", tr("This is me"))),
      rivalBox_(makeComboBox("rival", tr("The other author"), 16)) {
    me_->setCheckable(true);
    me_->setToolTip(toolTipOf(
        tr("Opens this page on the marked author, and has Changes report the records that they lose.\n"
           "Mark more than one if you enter under several names.")));
    authors_->controls()->addWidget(new CurrentStacksBox(selection(), "currentStandings"));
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
        choice_.author = keyOf(*view_.standings.at(item).author);
        recompute(false);
    });
    connect(&authors_->table(), &TableView::activated, own_, qOverload<>(&QWidget::setFocus));
    connect(me_, &QPushButton::clicked, this, &StandingsPage::claim);
    connect(views_, &QButtonGroup::idClicked, this, [this](int id) {
        choice_.table = static_cast<StandingsChoice::Table>(id);
        recompute(false);
    });
    connect(rivalBox_, &QComboBox::activated, this, [this](int index) {
        choice_.rival = keyOf(*view_.rivals.at(static_cast<std::size_t>(index)).author);
        recompute(false);
    });
}

void StandingsPage::fill() {
    recompute(true);
}

void StandingsPage::forget() {
    view_ = {};
    snapshot_.reset();
    me_->setEnabled(false);
    rivalBox_->clear();
}

void StandingsPage::recompute(bool withAuthors) {
    authorsDue_ = authorsDue_ || withAuthors;
    deriveFromCurrent(
        [choice = choice_](const Found& found) {
            return standingsView(*found.snapshot, found.matches->runs, found.matches->groups,
                                 findMe(*found.snapshot, *found.notebook), choice, found.rankBy);
        },
        [this](StandingsView view) { display(std::move(view), std::exchange(authorsDue_, false)); });
}

void StandingsPage::display(StandingsView view, bool withAuthors) {
    view_ = std::move(view);
    snapshot_ = selection().snapshot();
    if (withAuthors) {
        authors_->setSheet(standingsSheet(view_.standings, view_.me, selection().rankBy()));
        authors_->table().showItem(view_.picked);
    }
    const bool isMe = view_.picked && view_.me.includes(view_.standings[*view_.picked].author);
    me_->setEnabled(view_.picked && library_.state() == LibrarySession::State::Ready);
    me_->setChecked(isMe);
    me_->setText(isMe ? tr("✓ This is me") : tr("This is me"));

    rivalBox_->clear();
    for (const auto& rival : view_.rivals) {
        rivalBox_->addItem(QString("%1 (%2)").arg(shown(rival.author->name), QString::number(rival.entered)));
    }
    rivalBox_->setCurrentIndex(static_cast<int>(view_.rival));
    rivalBox_->setHidden(view_.rivals.empty());
    own_->setVisible(view_.picked.has_value());
    own_->setSheet(std::move(view_.table), shown(view_.entrant.name()));
}

void StandingsPage::claim(bool isMe) {
    const Author* author = view_.standings.at(view_.picked.value()).author;
    choice_.author = keyOf(*author);
    // Names that this library lacks for now stay marked.
    const auto setting = selection().notebook().setting(Setting::Me).value_or("");
    std::vector<std::string> keys;
    for (const auto key : split(setting, "\n")) {
        if (const auto found = findAuthor(*snapshot_, key); !found || *found != author) {
            keys.emplace_back(key);
        }
    }
    keys.push_back(isMe ? choice_.author : "");
    library_.perform([value = joined(keys, "\n")](Library& library) {
        return library.settings().change(Setting::Me, value.empty() ? std::nullopt : std::optional(value));
    });
}

} // namespace ks
