#include "views/dialogs/library_dialog.h"

#include "models/base/atomic_file.h"
#include "models/library/bundle_export.h"
#include "models/library/catalog_store.h"
#include "models/reports/sheets/library_sheets.h"
#include "models/session/qt_text.h"
#include "models/session/sample.h"
#include "views/common/prompts.h"
#include "views/common/sheet_view.h"
#include "views/common/widgets.h"
#include "views/dialogs/dialog_parts.h"

namespace ks {
namespace {

class ImportsDialog : public QDialog {
public:
    ImportsDialog(QWidget* parent, LibrarySession& library, Selection& selection)
        : QDialog(parent), library_(library),
          table_(named(new SheetView(selection), "imports", tr("Imports"))) {
        auto* layout =
            dialogLayout(this, "importsDialog", tr("What was imported"), shown(library.path().string()));
        table_->setSelectionMode(QAbstractItemView::SingleSelection);
        setRole(table_, "field");
        layout->addWidget(table_, 1);
        auto* backUp = makeButton("backUpFromImports", tr("Back up…"));
        addButtons(this, {remove_, backUp}, nullptr, tr("Close"));
        resize(fontMetrics().averageCharWidth() * 130, fontMetrics().height() * 24);

        connect(backUp, &QPushButton::clicked, this, [this] { backUpLibrary(this, library_); });
        connect(remove_, &QPushButton::clicked, this, &ImportsDialog::remove);
        connect(table_, &SheetView::itemPicked, this, [this] { remove_->setEnabled(true); });
        connect(&library, &LibrarySession::contentsChanged, this, &ImportsDialog::load);
        load();
    }

private:
    void load() {
        remove_->setEnabled(false);
        library_.perform([](const Library& library) { return library.catalog().imports(); }, this,
                         [this](const Result<std::vector<ImportEntry>>& imports) {
                             imports_ = imports ? *imports : std::vector<ImportEntry>();
                             table_->setSheet(importsSheet(imports_));
                             if (!imports) {
                                 table_->setEmptyText(sentenceOf(imports.error().message));
                             }
                         });
    }

    void remove() {
        const auto item = table_->currentItem();
        if (!item) {
            return;
        }
        const ImportEntry& entry = imports_.at(*item);
        confirm(this, tr("Remove the import of %1?").arg(shown(entry.file)),
                tr("This takes %1 out of the library. What other imports also brought stays, and so does all "
                   "that is your own, such as notes.")
                    .arg(toQt(counted(entry.runsOnlyHere, "run"))),
                tr("Remove"), [this, id = entry.id] {
                    QWidget* window = parentWidget();
                    library_.perform(
                        [id](Library& library) { return library.catalog().removeImport(id); }, window,
                        [window](const Result<std::int64_t>& removed) {
                            removed ? announce(window, tr("Removed %1").arg(toQt(counted(*removed, "run"))))
                                    : showFailure(window, tr("The import was not removed."), removed.error());
                        });
                });
    }

    LibrarySession& library_;
    SheetView* table_;
    QPushButton* remove_ = makeButton("removeImport", tr("Remove this import…"));
    std::vector<ImportEntry> imports_;
};

/// Asks for a file, and has `write` fill it on the library's thread.
template <class Write>
void saveFromLibrary(QWidget* parent, LibrarySession& library, const SaveRequest& request,
                     const Write& write) {
    askWhereToSave(parent, request, [parent, &library, write](const std::filesystem::path& path) {
        library.perform([write, path](const Library& source) { return write(source, path); }, parent,
                        [parent, path](const Result<Done>& done) { reportSaving(parent, path, done); });
    });
}

} // namespace

void showImports(QWidget* parent, LibrarySession& library, Selection& selection) {
    (new ImportsDialog(parent->window(), library, selection))->open();
}

void backUpLibrary(QWidget* parent, LibrarySession& library) {
    saveFromLibrary(
        parent, library,
        {QObject::tr("Back up the library"),
         "library " + Instant::at(currentTime()).date(),
         {{QObject::tr("Kernelscope library"), "sqlite"}}},
        [](const Library& source, const std::filesystem::path& path) { return source.backUp(path); });
}

void exportBundle(QWidget* parent, LibrarySession& library, const std::vector<const Run*>& runs) {
    const auto write = [runs, snapshot = library.snapshot(),
                        isSample = library.state() == LibrarySession::State::Sample](
                           const Library& source, const std::filesystem::path& path) -> Result<Done> {
        const auto sample = isSample ? openSample() : Problem();
        const auto bundle = bundleOf(sample ? *sample : source, *snapshot, runs);
        return bundle ? writeAtomically(path, *bundle) : bundle.error();
    };
    const auto count = counted(std::ssize(runs), "run");
    saveFromLibrary(parent, library,
                    {QObject::tr("Export %1 as a bundle").arg(toQt(count)),
                     "bundle of " + count,
                     {{QObject::tr("Bundle of runs"), "jsonl"}}},
                    write);
}

} // namespace ks
