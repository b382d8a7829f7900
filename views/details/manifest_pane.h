#pragma once

#include "models/items/digest_model.h"
#include "models/session/library_session.h"
#include "views/common/table_view.h"
#include "views/details/json_viewer.h"
#include "views/details/selection_pane.h"
#include "views/dialogs/run_actions.h"

namespace ks {

/// The current run's digests, each checked, and the manifest behind the one that is picked.
class ManifestPane : public SelectionPane {
    Q_OBJECT
public:
    ManifestPane(Selection& selection, LibrarySession& library, RunActions& actions);

private:
    bool concerns(Selection::Change change) const override { return change.run; }
    void showRun(const Run& run) override;
    void showManifest(int row);

    LibrarySession& library_;
    DigestModel* model_;
    TableView* digests_;
    QLabel* summary_;
    JsonViewer* viewer_;
    QToolButton* copyBundle_ = nullptr;
    int row_ = 0;
};

} // namespace ks
