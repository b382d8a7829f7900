#include "views/runner/sweep_view.h"

#include "models/base/text.h"
#include "models/library/job_store.h"
#include "models/session/library_session.h"
#include "models/session/qt_text.h"
#include "views/common/prompts.h"
#include "views/common/sheet_view.h"
#include "views/common/widgets.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QTabBar>
#include <QTabWidget>

namespace ks::runner {

SweepView::SweepView(JobQueue& queue, LibrarySession& library, Selection& selection)
    : queue_(queue), library_(library), sweeps_(makeComboBox("sweeps", tr("Sweep"), 20)),
      answer_(makeLabel("sweepAnswer")), item_(makeComboBox("sweepCase", tr("The case to show"), 30)),
      heat_(new HeatmapModel(this)),
      heatmap_(named(new TableView(heat_), "sweepHeatmap", tr("Each variant's time"))),
      variants_(named(new SheetView(selection), "sweepVariants", tr("The variants"))),
      choices_(named(new SheetView(selection), "sweepChoices", tr("The best variant for each case"))),
      cancel_(makeButton("cancelSweep", tr("Cancel the sweep"))),
      resume_(makeButton("resumeSweep", tr("Resume"))), remove_(makeButton("removeSweep", tr("Remove…"))) {
    auto* layout = pageLayout(this);
    auto* heading = addPadded(layout);
    heading->addLayout(makeHeading());
    heading->addWidget(answer_);
    layout->addWidget(makeTabs(), 1);

    connect(sweeps_, &QComboBox::activated, this, &SweepView::load);
    connect(item_, &QComboBox::activated, this, &SweepView::fill);
    connect(&queue, &JobQueue::finished, this, [this](int id) {
        if (queue_.find(id)->isOf(current())) {
            load();
        }
    });
    connect(heatmap_, &TableView::activated, this,
            [this](const QModelIndex& index) { open(heat_->variantAt(index.row(), index.column())); });
    connect(variants_, &TableView::activated, this, [this] { open(variants_->currentItem()); });
    connect(choices_, &TableView::activated, this, [this] { open(choice_->best(choices_->currentItem())); });
}

QLayout* SweepView::makeHeading() {
    auto* save = makeButton("exportSweep", tr("Export the choice…"));
    save->setToolTip(tr("Save the best variant for each case as a table"));
    connect(save, &QPushButton::clicked, choices_, &TableView::exportRows);
    connect(cancel_, &QPushButton::clicked, this, [this] { queue_.cancelSweep(current()); });
    connect(resume_, &QPushButton::clicked, this, [this] {
        if (const auto* plan = queue_.planOf(current())) {
            queue_.add(*plan);
        }
    });
    connect(remove_, &QPushButton::clicked, this, [this] {
        confirm(this, tr("Remove sweep %1?").arg(current()), tr("Its trials stay in My results."),
                tr("Remove"), [this, id = current()] {
                    library_.perform([id](Library& library) { return library.jobs().removeSweep(id); }, this,
                                     [this](const Result<bool>& removed) {
                                         removed ? reload()
                                                 : showFailure(this, tr("The sweep was not removed"),
                                                               removed.error());
                                     });
                });
    });
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    row->addWidget(sweeps_, 1);
    for (auto* button : {cancel_, resume_, remove_, save}) {
        row->addWidget(button);
    }
    return row;
}

QWidget* SweepView::makeTabs() {
    heatmap_->setSelectionBehavior(QAbstractItemView::SelectItems);
    heatmap_->setAccessibleDescription(tr("Enter or a double click opens the variant's trial"));
    auto* map = new QWidget;
    auto* column = pageLayout(map);
    auto* row = new QHBoxLayout;
    row->addWidget(item_);
    auto* legend = makeLabel("sweepLegend", Tone::Muted);
    legend->setText(tr("★ is the fastest. Blue is near it, and red far from it."));
    row->addWidget(legend, 1);
    addPadded(column)->addLayout(row);
    column->addWidget(heatmap_, 1);

    auto* tabs = named(new QTabWidget, "sweepTabs", tr("The sweep's results"));
    tabs->setAttribute(Qt::WA_StyledBackground);
    tabs->tabBar()->setAccessibleName(tabs->accessibleName());
    tabs->addTab(map, tr("Heatmap"));
    tabs->addTab(variants_, tr("Variants"));
    tabs->addTab(choices_, tr("Best for each case"));
    return tabs;
}

SweepId SweepView::current() const {
    return listed_.empty() ? 0 : listed_.at(static_cast<std::size_t>(sweeps_->currentIndex()));
}

void SweepView::reload(std::optional<SweepId> wanted) {
    library_.perform(
        [](Library& library) { return library.jobs().sweeps(); }, this,
        [this, wanted](const Result<std::vector<Sweep>>& all) {
            const SweepId id = wanted.value_or(current());
            listed_.clear();
            sweeps_->clear();
            for (const auto& sweep : all ? *all : std::vector<Sweep>()) {
                listed_.push_back(sweep.id);
                sweeps_->addItem(
                    tr("Sweep %1: %2").arg(sweep.id).arg(shown(joined({sweep.solution, sweep.operation}))));
            }
            sweeps_->setCurrentIndex(rowIn(listed_, id).value_or(0));
            emit listed();
            load();
        });
}

void SweepView::load() {
    stale_ = loading_;
    if (std::exchange(loading_, true)) {
        return;
    }
    const auto work = [id = current()](Library& library) -> Result<SweepChoicePtr> {
        auto found = library.jobs().findSweep(id);
        if (!found) {
            return found.error();
        }
        return *found ? std::make_shared<const SweepChoice>(std::move(**found)) : SweepChoicePtr();
    };
    library_.perform(work, this, [this](const Result<SweepChoicePtr>& found) {
        const auto earlier = std::exchange(choice_, found ? *found : nullptr);
        if (!earlier || !choice_ || earlier->sweep().cases != choice_->sweep().cases) {
            item_->clear();
            item_->addItem(tr("All cases: their geometric mean"));
            for (const auto& axes : choice_ ? choice_->sweep().cases : std::vector<Axes>()) {
                item_->addItem(shown(describeAxes(axes)));
            }
        }
        fill();
        if (!found) {
            answer_->setText(shown(found.error().message));
        }
        loading_ = false;
        if (stale_) {
            load();
        }
    });
}

void SweepView::fill() {
    const int item = item_->currentIndex();
    heat_->show(choice_, item > 0 ? std::optional(static_cast<std::size_t>(item - 1)) : std::nullopt);
    heatmap_->setFlexibleColumns({-1}); // None is, and each is fitted to its new times.
    item_->setHidden(heat_->showsEveryCase());
    variants_->setSheet(choice_ ? variantsSheet(choice_) : Sheet());
    choices_->setSheet(choice_ ? caseChoicesSheet(choice_) : Sheet());

    const bool running = queue_.isRunning(current());
    const bool unfinished =
        choice_ && !running && choice_->sweep().settledCount() < choice_->sweep().variants.size();
    const bool resumable = unfinished && queue_.planOf(current()) != nullptr;
    cancel_->setVisible(running);
    resume_->setVisible(resumable);
    remove_->setHidden(running);
    answer_->setText(
        choice_
            ? shown(sweepAnswer(*choice_)) +
                  (unfinished && !resumable ? tr(" Start the same sweep from Rerun… to go on with it.") : "")
            : QString());
}

void SweepView::open(std::optional<std::size_t> variant) {
    if (const auto trial = variant ? choice_->sweep().variants.at(*variant).trial : std::nullopt) {
        emit trialWanted(*trial);
    }
}

} // namespace ks::runner
