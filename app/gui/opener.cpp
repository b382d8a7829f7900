#include "app/gui/opener.h"

#include "models/search/run_name.h"
#include "views/common/prompts.h"

#include <QClipboard>
#include <QDropEvent>
#include <QGuiApplication>
#include <QMimeData>

namespace ks {

Opener::Opener(LibrarySession& library, QWidget* window)
    : QObject(window), library_(library), window_(window) {}

void Opener::takeDrops() {
    for (auto* child : window_->findChildren<QWidget*>()) {
        child->setAcceptDrops(false);
    }
    window_->setAcceptDrops(true);
    window_->installEventFilter(this);
}

void Opener::openPaths(const QStringList& paths, const Input& manner) {
    std::vector<Input> inputs;
    for (const auto& path : paths) {
        Input& input = inputs.emplace_back(Input::file(pathOf(path)));
        input.mayAsk = true;
        input.format = manner.format;
        input.evenIfRemoved = manner.evenIfRemoved;
    }
    if (!inputs.empty()) {
        library_.import(std::move(inputs));
    }
}

void Opener::choose(QFileDialog::FileMode mode, const Input& manner) {
    auto* dialog = new QFileDialog(window_, mode == QFileDialog::Directory
                                                ? tr("Open a folder of records")
                                                : tr("Open records, traces, profiles or tables of results"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    connect(dialog, &QFileDialog::filesSelected, this,
            [this, manner](const QStringList& paths) { openPaths(paths, manner); });
    dialog->open();
}

void Opener::paste() {
    if (const auto* data = QGuiApplication::clipboard()->mimeData()) {
        open(*data, "pasted text");
    }
}

void Opener::open(const QMimeData& data, const std::string& name) {
    QStringList paths;
    for (const auto& url : data.urls()) {
        if (url.isLocalFile()) {
            paths << url.toLocalFile();
        }
    }
    const auto text = data.text();
    const auto line = text.size() < 4096 && !text.trimmed().contains('\n') ? text.trimmed() : QString();
    if (!paths.isEmpty()) {
        openPaths(paths);
    } else if (text.trimmed().isEmpty()) {
        emit announced(tr(
            "There is no text or file to open. Copy a run page, with its manifest shown, or a file first."));
    } else if (RunName::parse(line.toStdString())) {
        emit runNamed(line);
    } else if (line.startsWith('/')) {
        openPaths({line});
    } else {
        Input input = Input::text(name, text.toStdString());
        input.mayAsk = true;
        library_.import({input});
    }
}

bool Opener::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::DragEnter && event->type() != QEvent::Drop) {
        return QObject::eventFilter(watched, event);
    }
    auto* drop = static_cast<QDropEvent*>(event);
    // Text dragged out of one of our own panes is no record.
    if (drop->source() != nullptr || (!drop->mimeData()->hasUrls() && !drop->mimeData()->hasText())) {
        return false;
    }
    // A move would let the file manager delete the original.
    drop->setDropAction(Qt::CopyAction);
    drop->accept();
    if (event->type() == QEvent::Drop) {
        open(*drop->mimeData(), "dropped text");
    }
    return true;
}

} // namespace ks
