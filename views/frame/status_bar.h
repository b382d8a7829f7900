#pragma once

#include "models/session/board_updater.h"
#include "models/session/catalog_updater.h"

#include <QLabel>
#include <QStatusBar>

namespace ks {

/// What the library holds, and the progress of a download or an import with its Cancel button.
class StatusBar : public QStatusBar {
    Q_OBJECT
public:
    StatusBar(LibrarySession& library, CatalogUpdater& updater, BoardUpdater& boards);

    /// Shows a message for a while, beside the library's figures.
    void announce(const QString& message);

private:
    void showLibrary();

    LibrarySession& library_;
    QLabel* summary_;
    QLabel* message_;
    QTimer expiry_;
};

} // namespace ks
