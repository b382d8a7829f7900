#include "views/details/compare_pane.h"

#include "models/catalog/names.h"
#include "models/reports/display.h"
#include "models/session/qt_text.h"
#include "views/common/theme.h"

#include <QHeaderView>

namespace ks {
namespace {

constexpr int maxOffers = 3;

QString letterOf(std::size_t place) {
    return QChar(static_cast<char16_t>(u'A' + place));
}

} // namespace

ComparePane::ComparePane(Selection& selection, LibrarySession& library, RunActions& actions)
    : SelectionPane(selection, tr("Select a run to compare it with its group's #1.")), library_(library),
      clear_(makeButton(actions.clearChosen(), tr("Clear"))), headline_(makeLabel("verdict")),
      detail_(makeLabel("verdictDetail")), banner_(new Banner("compareNotice", Banner::Kind::Caution)),
      refresh_(makeButton("refreshForLeader", tr("Get the official ranking"))), offers_(new QVBoxLayout),
      differencesOnly_(named(new QCheckBox(tr("Differences")), "differencesOnly", tr("Differences only"))),
      model_(new ComparisonModel(this)),
      table_(named(new TableView(model_), "comparison", tr("Runs side by side"))) {
    headline_->setFont(Theme::font(1.45, QFont::Medium));
    table_->wrapRows();
    table_->verticalHeader()->show();
    table_->verticalHeader()->setMaximumWidth(fontMetrics().averageCharWidth() * 21);
    table_->verticalHeader()->setTextElideMode(Qt::ElideRight);
    setFocusProxy(table_);

    auto* heading = addPadded(content());
    heading->setSpacing(6);
    auto* bar = new QHBoxLayout;
    bar->setSpacing(2);
    modes_ = addChoices(bar, this, {{"modeLeader", tr("With #1")}, {"modeChosen", tr("Chosen runs")}});
    bar->addWidget(clear_);
    bar->addStretch();
    bar->addWidget(differencesOnly_);
    auto* save = makeToolButton("exportComparison", tr("Export…"));
    save->setToolTip(tr("Save the comparison as CSV, JSON or Markdown"));
    connect(save, &QToolButton::clicked, table_, &TableView::exportRows);
    bar->addWidget(save);
    heading->addLayout(bar);
    heading->addWidget(headline_);
    heading->addWidget(detail_);
    heading->addWidget(banner_);
    heading->addWidget(refresh_);
    heading->addLayout(offers_);
    content()->addWidget(table_, 1);

    connect(modes_, &QButtonGroup::idClicked, this, [this](int id) { setMode(static_cast<Mode>(id)); });
    connect(&selection, &Selection::changed, this, [this, &selection](Selection::Change change) {
        // A comparison must not outlive its snapshot, even while it is out of sight.
        if (change.snapshot && (selection.run() == nullptr || !isVisible())) {
            model_->setComparison({}, {}, {});
        }
    });
    connect(refresh_, &QPushButton::clicked, this, &ComparePane::refreshWanted);
    connect(differencesOnly_, &QCheckBox::toggled, model_, &ComparisonModel::setDifferencesOnly);
}

void ComparePane::setMode(Mode mode) {
    modes_->button(mode)->setChecked(true);
    standIn_.reset();
    refresh();
}

std::optional<Comparison> ComparePane::comparisonFor(const Run& run) const {
    const Snapshot& snapshot = *selection().snapshot();
    if (modes_->checkedId() == Chosen) {
        const auto runs = selection().chosen();
        return runs.size() >= 2 ? std::optional(compareRuns(snapshot, runs)) : std::nullopt;
    }
    if (const Run* other =
            standIn_ && standIn_->first == run.digest() ? snapshot.find(standIn_->second) : nullptr) {
        return compareRuns(snapshot, std::array{other, &run});
    }
    return compareWithLeader(snapshot, run, selection().usableRankBy());
}

void ComparePane::showRun(const Run& run) {
    const auto chosen = selection().chosen().size();
    modes_->button(Chosen)->setText(chosen > 0 ? tr("Chosen runs (%1)").arg(chosen) : tr("Chosen runs"));
    clear_->setVisible(chosen > 0 && modes_->checkedId() == Chosen);
    const auto comparison = comparisonFor(run).value_or(Comparison());
    showVerdict(comparison);
    refresh_->setVisible(comparison.againstLeader && run.group->partial && run.group->boardName());
    showOffers(comparison);
    showFields(comparison);
}

void ComparePane::showVerdict(const Comparison& comparison) {
    const bool fictional = std::ranges::any_of(comparison.runs(), &Run::fictional);
    banner_->setText(toQt(joined({incomparabilityText(comparison), partialText(comparison),
                                  fictional ? "Fictional runs are invented, not measured." : ""},
                                 " ")));
    if (comparison.rows.empty()) {
        headline_->setText(tr("Choose 2 to 8 runs"));
        detail_->setText(tr("Tick them in the ranking, or press Space there. They may be of different "
                            "groups; the others are set against the first."));
    } else if (comparison.rows.size() == 1) {
        const auto verdict = verdictOf(comparison, comparison.rows.front());
        headline_->setText(shown(verdict.headline));
        detail_->setText(shown(verdict.detail));
    } else {
        QStringList lines;
        for (const auto& row : comparison.rows) {
            lines << QString("%1  %2: %3")
                         .arg(letterOf(static_cast<std::size_t>(lines.size()) + 1),
                              shown(shortRunLabel(*row.run)),
                              shown(replaced(verdictOf(comparison, row).headline, "the first run", "A")));
        }
        headline_->setText(
            tr("%1 runs against A, %2").arg(lines.size()).arg(shown(shortRunLabel(*comparison.baseline))));
        detail_->setText(lines.join('\n'));
    }
}

void ComparePane::showOffers(const Comparison& comparison) {
    while (const auto item = std::unique_ptr<QLayoutItem>(offers_->takeAt(0))) {
        item->widget()->hide();
        item->widget()->setObjectName({});
        item->widget()->deleteLater();
    }
    if (comparison.baseline != nullptr || comparison.rows.empty()) {
        return;
    }
    for (const Group* group : comparison.related) {
        const Run* leader = group->leaderBy(group->usable(selection().rankBy()));
        if (leader == nullptr || offers_->count() == maxOffers) {
            continue;
        }
        auto* offer = makeButton(
            "compareOffer",
            tr("Set beside the #1 of %1\n(not comparable)").arg(shown(group->setupLabel).replace('&', "&&")));
        connect(offer, &QPushButton::clicked, this,
                [this, pair = std::pair(comparison.rows.front().run->digest(), leader->digest())] {
                    standIn_ = pair;
                    refresh();
                });
        offers_->addWidget(offer);
    }
}

void ComparePane::showFields(const Comparison& comparison) {
    auto shownRuns = comparison;
    // #1 has nobody above it, so it is set beside the runner-up.
    if (const auto* second =
            comparison.againstLeader && comparison.runs().size() == 1 && comparison.baseline != nullptr
                ? runnerUp(*comparison.baseline->group, *comparison.againstLeader)
                : nullptr) {
        shownRuns.rows = {compareRun(*second, *comparison.baseline)};
    }
    std::vector<Heading> headings;
    std::vector<RunManifests> manifests;
    for (const Run* run : shownRuns.runs()) {
        const auto rank = comparison.againstLeader ? run->rankBy(*comparison.againstLeader) : std::nullopt;
        const QString role = modes_->checkedId() == Chosen
                                 ? letterOf(headings.size()) + (headings.empty() ? " " + tr("(first)") : "")
                             : run == selection().run() ? tr("This run")
                             : rank ? tr("#%1 by %2").arg(*rank).arg(toQt(nameOf(selection().usableRankBy())))
                                    : tr("The other group's #1");
        headings.push_back({role, shown(runLabel(*run))});
        manifests.push_back(library_.manifestsOf(*run));
    }
    differencesOnly_->setEnabled(headings.size() > 1);
    model_->setDifferencesOnly(headings.size() > 1 && differencesOnly_->isChecked());
    model_->setComparison(shownRuns, std::move(headings), sideBySide(shownRuns, manifests));
}

} // namespace ks
