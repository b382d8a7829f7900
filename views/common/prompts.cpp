#include "views/common/prompts.h"

#include "models/session/qt_text.h"
#include "views/common/translated.h"
#include "views/common/widgets.h"

#include <QCoreApplication>
#include <QInputDialog>
#include <QMessageBox>
#include <QRegularExpression>
#include <QStatusTipEvent>

namespace ks {
namespace {

QMessageBox* makeBox(QWidget* parent, const char* name, QMessageBox::Icon icon, const QString& text,
                     const QString& detail) {
    auto* box =
        named(new QMessageBox(icon, "Kernelscope", text + "\n\n" + detail, QMessageBox::NoButton, parent),
              name, text);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    return box;
}

QString fileNameOf(const std::string& text) {
    static const QRegularExpression others(R"([^\p{L}\p{N}]+)");
    const auto name = toQt(text).toLower().replace(others, " ").left(80).trimmed().replace(' ', '-');
    return name.isEmpty() ? "kernelscope" : name;
}

} // namespace

void announce(QWidget* from, const QString& message) {
    while (from->parentWidget() != nullptr) {
        from = from->parentWidget();
    }
    QStatusTipEvent event(message);
    QCoreApplication::sendEvent(from, &event);
}

void showFailure(QWidget* parent, const QString& title, const Problem& problem) {
    auto* box = makeBox(parent, "failure", QMessageBox::Warning, title,
                        sentenceOf(joined({problem.file, problem.message}, ": ")));
    box->addButton(QMessageBox::Close);
    box->open();
}

void confirm(QWidget* parent, const QString& question, const QString& detail, const QString& verb,
             const std::function<void()>& proceed) {
    auto* box = makeBox(parent, "confirmation", QMessageBox::Question, question, detail);
    auto* button = named(box->addButton(verb, QMessageBox::DestructiveRole), "proceed", verb);
    box->setDefaultButton(box->addButton(QMessageBox::Cancel));
    QObject::connect(button, &QPushButton::clicked, parent, proceed);
    box->open();
}

void askForText(QWidget* parent, const QString& title, const QString& label, const QString& initial,
                const std::function<void(const QString&)>& take) {
    auto* dialog = named(new QInputDialog(parent), "textPrompt", title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setLabelText(label);
    dialog->setTextValue(initial);
    dialog->resize(std::clamp(dialog->fontMetrics().horizontalAdvance(initial) + 60, 380, 760),
                   dialog->sizeHint().height());
    QObject::connect(dialog, &QInputDialog::textValueSelected, parent, take);
    dialog->open();
}

std::filesystem::path pathOf(const QString& file) {
    namespace fs = std::filesystem;
    fs::path path;
    for (const auto& part : fs::path(QFile::encodeName(file).toStdString())) {
        // Qt replaces the bytes of a name that isn't UTF-8. The folder has them, if only one name fits.
        std::vector<fs::path> fitting;
        if (std::error_code error; contains(part.native(), "\uFFFD")) {
            for (fs::directory_iterator entry(path / ".", error); entry != fs::directory_iterator();
                 entry.increment(error)) {
                if (const auto name = entry->path().filename();
                    QFile::decodeName(name.c_str()) == QFile::decodeName(part.c_str())) {
                    fitting.push_back(name);
                }
            }
        }
        path /= fitting.size() == 1 ? fitting.front() : part;
    }
    return path;
}

void askWhereToSave(QWidget* parent, const SaveRequest& request,
                    const std::function<void(const std::filesystem::path&)>& take) {
    auto* dialog = named(new QFileDialog(parent, request.title), "saveDialog", request.title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    QStringList filters;
    for (const auto& type : request.types) {
        filters << QString("%1 (*.%2)").arg(type.label, type.suffix);
    }
    dialog->setNameFilters(filters);
    dialog->setDefaultSuffix(request.types.front().suffix);
    dialog->selectFile(fileNameOf(request.name) + '.' + request.types.front().suffix);
    QObject::connect(
        dialog, &QFileDialog::filterSelected, dialog,
        [dialog, filters, types = request.types](const QString& filter) {
            dialog->setDefaultSuffix(
                types.at(static_cast<std::size_t>(std::max<qsizetype>(0, filters.indexOf(filter)))).suffix);
        });
    QObject::connect(
        dialog, &QFileDialog::fileSelected, parent, [take](const QString& file) { take(pathOf(file)); },
        Qt::QueuedConnection); // Once the dialog has gone, in case another must follow.
    dialog->open();
}

void reportSaving(QWidget* parent, const std::filesystem::path& path, const Result<Done>& outcome) {
    if (outcome) {
        announce(parent, tr("Saved %1").arg(shown(path.string())));
    } else {
        showFailure(parent, tr("The file was not saved."), outcome.error());
    }
}

} // namespace ks
