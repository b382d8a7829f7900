#include "views/runner/source_opener.h"

#include "models/session/qt_text.h"
#include "runner/jobs/text_files.h"
#include "views/common/code_view.h"
#include "views/common/prompts.h"
#include "views/common/theme.h"
#include "views/common/widgets.h"

#include <QDesktopServices>
#include <QDialog>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QPlainTextEdit>
#include <QProcess>
#include <QStandardPaths>
#include <QTextBlock>
#include <QUrl>

namespace ks::runner {
namespace {

constexpr const char* editorKey = "runner/editor";

QString editorCommand(const QSettings& settings) {
    if (settings.contains(editorKey)) {
        return settings.value(editorKey).toString();
    }
    for (QString command : {"code --goto {file}:{line}", "cursor --goto {file}:{line}", "zed {file}:{line}",
                            "subl {file}:{line}", "kate --line {line} {file}", "gedit +{line} {file}"}) {
        if (!QStandardPaths::findExecutable(command.section(' ', 0, 0)).isEmpty()) {
            return command;
        }
    }
    return {};
}

/// Returns its buttons.
QDialogButtonBox* showInDialog(QWidget* view, const QString& title, QWidget* parent) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(view);
    layout->addWidget(buttons);
    dialog->resize(860, 520);
    dialog->show();
    return buttons;
}

void showInViewer(const QString& file, int line, QWidget* parent) {
    const auto text = readText(file.toStdString());
    auto* view = named(new QPlainTextEdit(toQt(text ? *text : "This file " + text.error().message)), "source",
                       QObject::tr("Source"));
    view->setReadOnly(true);
    view->setFont(Theme::monospaceFont());
    view->setLineWrapMode(QPlainTextEdit::NoWrap);
    QTextEdit::ExtraSelection marked{QTextCursor(view->document()->findBlockByNumber(line - 1))};
    marked.format.setBackground(Theme::colors().marked);
    marked.format.setProperty(QTextFormat::FullWidthSelection, true);

    auto* buttons =
        showInDialog(view, QObject::tr("%1, line %2").arg(QFileInfo(file).fileName()).arg(line), parent);
    QObject::connect(buttons->addButton(QObject::tr("Show its folder"), QDialogButtonBox::ActionRole),
                     &QPushButton::clicked, view,
                     [file] { QDesktopServices::openUrl(QUrl::fromLocalFile(QFileInfo(file).path())); });
    if (!marked.cursor.isNull()) {
        view->setExtraSelections({marked});
        view->setTextCursor(marked.cursor);
        view->centerCursor();
    }
}

} // namespace

void openSource(const QString& file, int line, const QSettings& settings, QWidget* parent) {
    // Split first, so that a file's name can't add arguments.
    auto words = QProcess::splitCommand(editorCommand(settings));
    if (!words.isEmpty() && words.filter("{file}").isEmpty()) {
        words << "{file}";
    }
    words.replaceInStrings("{line}", QString::number(line))
        .replaceInStrings("{file}", QFileInfo(file).absoluteFilePath());
    if (words.isEmpty() || !QFileInfo::exists(file) ||
        !QProcess::startDetached(words.front(), words.mid(1))) {
        showInViewer(file, line, parent);
    }
}

void showPython(const QString& title, std::string_view code, QWidget* parent) {
    auto* view = named(new CodeView, "reference", title);
    view->setCode(code, CodeView::Language::Python);
    showInDialog(view, title, parent);
}

void chooseEditor(QSettings& settings, QWidget* parent) {
    askForText(parent, QObject::tr("Choose the editor"),
               QObject::tr("A command with {file} and {line}. Leave it empty for the built-in viewer:"),
               editorCommand(settings),
               [&settings](const QString& command) { settings.setValue(editorKey, command); });
}

} // namespace ks::runner
