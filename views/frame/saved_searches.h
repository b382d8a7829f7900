#pragma once

#include "models/session/library_session.h"
#include "models/session/selection.h"

#include <QLineEdit>
#include <QToolButton>

namespace ks {

/// A menu of the library's saved searches. Choosing one puts it in the search field.
class SavedSearches : public QToolButton {
    Q_OBJECT
public:
    SavedSearches(Selection& selection, LibrarySession& library, QLineEdit& field);

    QAction* saveAction() const { return save_; }

private:
    void fillMenu();
    void save(const QString& name);

    Selection& selection_;
    LibrarySession& library_;
    QLineEdit& field_;
    QAction* save_;
};

} // namespace ks
