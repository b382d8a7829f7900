#include "views/frame/saved_searches.h"

#include "models/library/setting_store.h"
#include "models/session/qt_text.h"
#include "views/common/prompts.h"
#include "views/common/widgets.h"

#include <QMenu>

namespace ks {

SavedSearches::SavedSearches(Selection& selection, LibrarySession& library, QLineEdit& field)
    : selection_(selection), library_(library), field_(field),
      save_(new QAction(tr("Sa&ve this search…"), this)) {
    named(this, "savedSearches", tr("Saved searches"));
    setText(tr("Saved ▾"));
    setFocusPolicy(Qt::TabFocus);
    setPopupMode(InstantPopup);
    setMenu(new QMenu(this));
    save_->setObjectName("saveSearch");
    save_->setShortcut(QKeySequence::Save);

    const auto follow = [this] { save_->setEnabled(selection_.filtered() && !selection_.queryError()); };
    follow();
    connect(&selection, &Selection::queryChecked, this, follow);
    connect(menu(), &QMenu::aboutToShow, this, &SavedSearches::fillMenu);
    connect(save_, &QAction::triggered, this, [this] {
        askForText(window(), tr("Save this search"), tr("A name for it:"), field_.text().trimmed(),
                   [this](const QString& name) { save(name.trimmed()); });
    });
}

void SavedSearches::fillMenu() {
    qDeleteAll(menu()->findChildren<QMenu*>());
    menu()->clear();
    auto* removal = new QMenu(tr("&Delete"), menu());
    for (const auto& search : selection_.notebook().searches) {
        const auto name = menuText(search.name);
        menu()->addAction(search.name == search.query ? name : name + "   —   " + menuText(search.query),
                          this, [this, search] { field_.setText(toQt(search.query)); });
        removal->addAction(name, this, [this, search] {
            library_.perform(
                [search](Library& library) { return library.settings().deleteSearch(search.name); });
        });
    }
    removal->setEnabled(!removal->isEmpty());
    menu()->addSeparator();
    menu()->addAction(save_);
    menu()->addMenu(removal);
}

void SavedSearches::save(const QString& name) {
    const SavedSearch search{name.toStdString(), field_.text().trimmed().toStdString()};
    const auto write = [this, search] {
        library_.perform([search](Library& library) { return library.settings().saveSearch(search); });
    };
    const auto& searches = selection_.notebook().searches;
    const auto namesake = std::ranges::find(searches, search.name, &SavedSearch::name);
    if (namesake == searches.end() || *namesake == search) {
        write();
    } else {
        confirm(window(), tr("Replace the saved search %1?").arg(shown(search.name)), shown(namesake->query),
                tr("Replace"), write);
    }
}

} // namespace ks
