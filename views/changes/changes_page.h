#pragma once

#include "models/catalog/import_entry.h"
#include "models/session/library_session.h"
#include "views/pages/sheet_page.h"

#include <QComboBox>

namespace ks {

/// What the last import, or those since an earlier one, did to the selected groups.
class ChangesPage : public SheetPage {
    Q_OBJECT
public:
    explicit ChangesPage(const Workspace& workspace);

private:
    /// The library as it was before one of its imports.
    struct Past {
        std::vector<ImportEntry> batches; ///< The first import of each, newest first.
        std::size_t chosen = 0;
        SnapshotPtr before;
    };

    bool concerns(Selection::Change change) const override {
        return change.filter || change.rankBy || change.notebook;
    }
    void fill() override;
    void forget() override { past_.reset(); }
    void load(std::size_t batch);
    void showMessage(const QString& message);

    LibrarySession& library_;
    SheetPanel* panel_;
    QComboBox* since_;
    std::weak_ptr<const Snapshot> askedFor_; ///< The snapshot that past_ is, or will be, the past of.
    std::optional<Past> past_;
};

} // namespace ks
