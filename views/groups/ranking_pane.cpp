#include "views/groups/ranking_pane.h"

#include "models/catalog/placing.h"
#include "models/reports/display.h"
#include "models/reports/placing_text.h"
#include "models/session/qt_text.h"
#include "views/common/theme.h"

#include <QHeaderView>
#include <QKeyEvent>

namespace ks {

RankingPane::RankingPane(Selection& selection, RunActions& actions)
    : selection_(selection), model_(new RankingModel(selection, this)),
      table_(named(new TableView(model_), "ranking", tr("Ranking"))),
      other_(named(new SheetView(selection), "chartTable", tr("The chart as a table"))),
      title_(makeLabel("groupTitle")), subtitle_(makeLabel("groupSubtitle", Tone::Muted)),
      partial_(makeLabel("groupPartial")), banner_(new Banner("groupNotice", Banner::Kind::Caution)),
      offer_(makeButton("groupOffer", tr("Show a related group"))),
      problem_(makeToolButton("groupProblem", tr("Its problem"))),
      refresh_(makeToolButton("refreshProblem", tr("Refresh"))) {
    title_->setFont(Theme::font(1.25, QFont::Medium));
    banner_->addButton(offer_);
    table_->setEmptyText(tr("Select a comparison group to see its ranking."));
    table_->setFlexibleColumns({RankingModel::Author, RankingModel::Implementation});
    table_->makeConfigurable({RankingModel::Digest});
    table_->horizontalHeader()->setSortIndicator(RankingModel::Rank, Qt::AscendingOrder);
    table_->setSortingEnabled(true);
    table_->addActions(actions.all());
    table_->installEventFilter(this);
    setFocusProxy(table_);

    auto* layout = pageLayout(this);
    auto* heading = addPadded(layout);
    auto* titleRow = new QHBoxLayout;
    titleRow->addWidget(title_, 1);
    titleRow->addWidget(problem_, 0, Qt::AlignTop);
    titleRow->addWidget(refresh_, 0, Qt::AlignTop);
    problem_->setToolTip(actions.showProblem()->toolTip());
    connect(problem_, &QToolButton::clicked, actions.showProblem(), &QAction::trigger);
    heading->addLayout(titleRow);
    refresh_->setToolTip(tr("Fetch its official ranking, newest entries, baselines and bounds from the "
                            "SOL-ExecBench leaderboard"));
    connect(refresh_, &QToolButton::clicked, this, &RankingPane::refreshWanted);
    heading->addWidget(subtitle_);
    heading->addWidget(partial_);
    heading->addWidget(banner_);
    layout->addWidget(table_, 1);
    layout->addWidget(other_, 1);
    other_->hide();
    other_->setContentsMargins(6, 0, 0, 0);
    other_->addActions(actions.all());
    table_->setMinimumHeight(4 * table_->verticalHeader()->defaultSectionSize());

    connect(table_, &TableView::rowPicked, this,
            [this](int row) { selection_.select(model_->runAt(row).digest()); });
    connect(table_, &TableView::activated, actions.compareWithLeader(), &QAction::trigger);
    connect(offer_, &QPushButton::clicked, this,
            [this] { selection_.selectGroup(*selection_.snapshot()->related(*selection_.group()).front()); });
    connect(model_, &QAbstractItemModel::modelReset, this, [this] {
        table_->setIdleColumns(model_->idleColumns());
        table_->showRow(model_->rowOf(selection_.run()));
    });
    connect(&selection, &Selection::changed, this, [this](Selection::Change change) {
        if (change.group || change.rankBy) {
            showGroup();
        }
        if (change.run) {
            table_->showRow(model_->rowOf(selection_.run()));
        }
    });
    showGroup();
}

void RankingPane::showInstead(std::optional<Sheet> sheet) {
    const bool hadKeyboard = focusProxy()->hasFocus();
    setFocusProxy(sheet ? other_ : table_);
    table_->setHidden(sheet.has_value());
    other_->setVisible(sheet.has_value());
    other_->setSheet(std::move(sheet).value_or(Sheet()));
    if (hadKeyboard) {
        setFocus();
    }
}

void RankingPane::showGroup() {
    const Group* group = selection_.group();
    setOptionalText(title_, group != nullptr ? shown(group->title) : "");
    problem_->setVisible(group != nullptr && group->operation);
    refresh_->setVisible(group != nullptr && group->boardName());
    if (group == nullptr) {
        subtitle_->hide();
        partial_->hide();
        banner_->hide();
        return;
    }
    const auto rawName = group->operation != group->title ? group->operation.value_or("") : "";
    const auto board = boardLine(*group);
    const auto basis = ", ranked by " + std::string(nameOf(selection_.usableRankBy()));
    setOptionalText(
        subtitle_,
        shown(joined({group->setupLabel, group->workloadText(),
                      runCount(*group) + (group->ranked > 1 ? basis : "")})) +
            '\n' +
            shown(joined({group->source != nullptr ? group->source->name : "Unknown source", rawName})) +
            (board.empty() ? "" : '\n' + shown(board)));
    setOptionalText(partial_, toQt(partialText(*group)) + (refresh_->isHidden() || partialText(*group).empty()
                                                               ? ""
                                                               : ' ' + tr("Refresh to find out.")));
    showOffer(*group);
}

/// Where a group has no #1, another with its workload is the nearest thing to one.
void RankingPane::showOffer(const Group& group) {
    if (group.leader != nullptr) {
        banner_->setText(group.runs.front()->fictional()
                             ? tr("Fictional sample: these authors and figures are invented.")
                             : "");
        offer_->hide();
        return;
    }
    const auto related = selection_.snapshot()->related(group);
    const bool offered = !related.empty() && related.front()->leader != nullptr;
    offer_->setVisible(offered);
    if (offered) {
        const auto setup = shown(related.front()->setupLabel).replace('&', "&&");
        offer_->setText(tr("Show %1\n(not comparable)")
                            .arg(related.front()->setupLabel == group.setupLabel
                                     ? tr("this workload's ranked runs")
                                     : setup));
    }
    banner_->setText(group.leaderMissing ? toQt(missingLeaderText(group)) +
                                               (group.boardName() && group.ranking == nullptr
                                                    ? ' ' + tr("Refresh to get its official ranking.")
                                                    : "")
                                         : tr("No run of this group can be ranked."));
}

void RankingPane::toggleSelectedRows() {
    const auto rows = table_->selectedRows();
    const bool allChosen =
        std::ranges::all_of(rows, [&](int row) { return selection_.isChosen(model_->runAt(row)); });
    for (const int row : rows) {
        selection_.setChosen(model_->runAt(row), !allChosen);
    }
}

bool RankingPane::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space) {
        toggleSelectedRows();
        return true;
    }
    return QWidget::eventFilter(watched, event);
}

} // namespace ks
