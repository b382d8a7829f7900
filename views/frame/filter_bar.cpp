#include "views/frame/filter_bar.h"

#include "models/catalog/names.h"
#include "models/session/qt_text.h"
#include "views/common/widgets.h"

#include <QMenu>

#include <map>

namespace ks {

FilterBar::FilterBar(Selection& selection, LibrarySession& library, QWidget* window)
    : selection_(selection), search_(new SearchField(selection, window)),
      trials_(named(new QLineEdit, "trialFilter", tr("Search the trials"))), rankBy_(new QWidget),
      saved_(new SavedSearches(selection, library, *search_)),
      contested_(named(new QCheckBox(tr("Contested")), "contested", tr("Contested groups only"))) {
    named(this, "filterBar", tr("Filters"));
    setMovable(false);
    setIconSize({16, 16});
    toggleViewAction()->setVisible(false);

    addWidget(search_);
    addWidget(saved_);
    addFacet({"from", tr("Source"), [](const Group& group) {
                  return group.source != nullptr
                             ? std::optional(Option{group.source->slug, shown(group.source->name)})
                             : std::nullopt;
              }});
    addFacet({"gpu", tr("GPU"), [](const Group& group) {
                  const auto gpu = gpuOf(group);
                  return gpu ? std::optional(Option{shortGpuName(*gpu), shown(*gpu)}) : std::nullopt;
              }});
    addFacet({"stack", tr("Stack"), [](const Group& group) {
                  const auto stack = stackOf(group);
                  return stack ? std::optional(Option{*stack, shown(*stack)}) : std::nullopt;
              }});
    contested_->setToolTip(tr("Groups in which two or more authors rank"));
    addWidget(contested_);

    auto* layout = new QHBoxLayout(rankBy_);
    layout->setContentsMargins(20, 0, 0, 0);
    layout->setSpacing(2);
    auto* label = makeLabel("rankByLabel", Tone::Muted);
    label->setWordWrap(false);
    label->setText(tr("Rank by "));
    layout->addWidget(label);
    auto* bases =
        addChoices(layout, this, {{"rankByLatency", tr("Latency")}, {"rankByScore", tr("SOL score")}});
    addWidget(rankBy_);
    trials_->setPlaceholderText(tr("Search your trials by name, operation, GPU or note"));
    addWidget(trials_)->setVisible(false);

    connect(search_, &QLineEdit::textChanged, this, &FilterBar::showQueryInControls);
    connect(contested_, &QCheckBox::clicked, this,
            [this](bool wanted) { toggle("is", "contested", wanted); });
    connect(bases, &QButtonGroup::idClicked, this,
            [this](int id) { selection_.setRankBy(static_cast<RankBy>(id)); });
    connect(&selection, &Selection::changed, this, [this, bases](Selection::Change change) {
        if (change.snapshot) {
            countOptions();
        }
        bases->button(static_cast<int>(selection_.rankBy()))->setChecked(true);
    });
}

void FilterBar::setSubject(Subject subject) {
    for (QAction* action : actions()) {
        const QWidget* widget = widgetForAction(action);
        action->setVisible(widget == rankBy_ ? subject == Subject::Rankings
                                             : (widget == trials_) == (subject == Subject::Trials));
    }
    setEnabled(subject != Subject::Nothing);
    setVisible(subject != Subject::Nothing);
}

void FilterBar::focusSearch() {
    QLineEdit* field = trials_->isVisible() ? trials_ : search_;
    field->setFocus(Qt::ShortcutFocusReason);
    field->selectAll();
}

void FilterBar::addFacet(Facet facet) {
    facet.button = makeToolButton(qPrintable(QString(facet.key) + "Filter"), facet.title);
    facet.button->setText(facet.title + " ▾");
    facet.button->setPopupMode(QToolButton::InstantPopup);
    facet.button->setMenu(new QMenu(facet.button));
    addWidget(facet.button);
    facets_.push_back(std::move(facet));
}

void FilterBar::countOptions() {
    const auto count = [facets = facets_, snapshot = selection_.snapshot()] {
        std::vector<Options> all;
        for (const auto& facet : facets) {
            Options& options = all.emplace_back();
            for (const auto& group : snapshot->groups()) {
                if (const auto option = facet.optionOf(group)) {
                    ++options.try_emplace(option->value, option->label, 0).first->second.second;
                }
            }
        }
        return all;
    };
    counting_.run(count, [this](std::vector<Options> all) { fillMenus(std::move(all)); });
}

void FilterBar::fillMenus(std::vector<Options> all) {
    for (std::size_t place = 0; const auto& facet : facets_) {
        Options& options = all.at(place++);
        QMenu* menu = facet.button->menu();
        menu->clear();
        for (auto& [value, entry] : options) {
            auto* action =
                menu->addAction(entry.first.replace('&', "&&") + '\t' + toQt(counted(entry.second, "group")));
            action->setObjectName(toQt(value));
            action->setCheckable(true);
            connect(action, &QAction::triggered, this, [this, key = facet.key, action](bool wanted) {
                toggle(key, action->objectName().toStdString(), wanted);
            });
        }
        facet.button->setEnabled(!options.empty());
    }
    showQueryInControls();
}

void FilterBar::showQueryInControls() {
    const auto text = search_->text().toStdString();
    contested_->setChecked(hasValue(text, "is", "contested"));
    for (const auto& facet : facets_) {
        int count = 0;
        for (auto* action : facet.button->menu()->actions()) {
            action->setChecked(hasValue(text, facet.key, action->objectName().toStdString()));
            count += action->isChecked() ? 1 : 0;
        }
        facet.button->setText(facet.title + (count > 0 ? QString(" (%1) ▾").arg(count) : " ▾"));
        setRole(facet.button, count > 0 ? "active" : "");
    }
}

void FilterBar::toggle(std::string_view key, std::string_view value, bool wanted) {
    search_->setText(toQt(withValue(search_->text().toStdString(), key, value, wanted)));
}

} // namespace ks
