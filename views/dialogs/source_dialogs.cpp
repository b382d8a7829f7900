#include "views/dialogs/source_dialogs.h"

#include "models/formats/solution_file.h"
#include "models/library/trial_store.h"
#include "models/session/qt_text.h"
#include "views/common/prompts.h"
#include "views/common/translated.h"
#include "views/common/widgets.h"

namespace ks {
namespace {

void askFor(QWidget* parent, const QString& title, QFileDialog::FileMode mode,
            const std::function<void(const QStringList&)>& take) {
    auto* dialog = named(new QFileDialog(parent, title), "sourceChooser", title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    QObject::connect(dialog, &QFileDialog::filesSelected, parent, take, Qt::QueuedConnection);
    dialog->open();
}

} // namespace

void attachSource(QWidget* parent, LibrarySession& library, const Trial& trial) {
    const auto attach = [parent, &library, id = trial.id](const QStringList& files) {
        std::vector<std::filesystem::path> paths;
        std::ranges::transform(files, std::back_inserter(paths), pathOf);
        library.perform(
            [id, paths](Library& store) {
                const auto source = readSource(paths);
                return source ? store.trials().attach(id, *source) : source.error();
            },
            parent,
            [parent, id](const Result<Done>& done) {
                done ? announce(parent, tr("Attached the source to trial %1").arg(id))
                     : showFailure(parent, tr("The source was not attached."), done.error());
            });
    };
    const auto ask = [parent, attach] {
        askFor(parent, tr("Attach source files, or a solution.json"), QFileDialog::ExistingFiles, attach);
    };
    if (trial.sources.empty()) {
        ask();
    } else {
        confirm(parent, tr("Replace the source of trial %1?").arg(trial.id),
                tr("The source that it has now is dropped."), tr("Replace…"), ask);
    }
}

void restoreSource(QWidget* parent, const TrialPtr& trial) {
    askFor(parent, tr("Restore the source into a folder"), QFileDialog::Directory,
           [parent, trial](const QStringList& folders) {
               const auto done = createFiles(pathOf(folders.front()), trial->sources);
               done ? announce(parent, tr("Wrote %1 into %2")
                                           .arg(toQt(counted(std::ssize(trial->sources), "file")),
                                                shown(folders.front().toStdString())))
                    : showFailure(parent, tr("The source was not restored."), done.error());
           });
}

} // namespace ks
