#pragma once

#include "app/gui/main_window.h"
#include "models/library/setting_store.h"
#include "tests/support/fixtures.h"
#include "tests/support/loopback_server.h"
#include "views/charts/plot_view.h"

#include <QTest>
#include <QtWidgets>

namespace ks::test {

/// The real window on a library and settings of its own, worked by mouse and keys.
class WindowDriver {
public:
    explicit WindowDriver(const QStringList& files = {}) {
        // No test may reach beyond this machine, so every address is the test's own.
        auto library = Library::open(folder.path("library"));
        require(library &&
                    library->settings().change(Setting::CatalogAddress, server.address("/latest.json")) &&
                    library->settings().change(Setting::LeaderboardAddress, server.address("/api")) &&
                    library->settings().change(Setting::SiteAddress, server.address("/site")),
                "a library");
        start({.files = files});
    }

    /// Closes the window if it is open, and starts it again.
    void start(StartOptions options = {}) {
        if (window_) {
            window_->close();
        }
        window_.reset();
        options.library = options.library.empty() ? folder.path("library") : options.library.string();
        window_ = std::make_unique<MainWindow>(options, settings_);
        window_->show();
        require(QTest::qWaitForWindowActive(window_.get()), "the window to open");
        settle();
    }

    void settle() const {
        const auto idle = [&] {
            return window_->library().state() != LibrarySession::State::Opening && !window_->busy();
        };
        require(QTest::qWaitFor(idle, 120'000), "the library");
        QTest::qWait(10); // For the layouts.
        require(QTest::qWaitFor(idle, 120'000), "what the layouts asked for");
        // With no window manager, nobody else gives the keyboard back after a dialog.
        if (QApplication::activeModalWidget() == nullptr &&
            QGuiApplication::focusWindow() != window_->windowHandle()) {
            window_->activateWindow();
            require(
                QTest::qWaitFor([&] { return QGuiApplication::focusWindow() == window_->windowHandle(); }),
                "the window");
        }
    }

    MainWindow& window() const { return *window_; }
    const Selection& selection() const { return window_->selection(); }
    Digest selected() const { return selection().run() != nullptr ? selection().run()->digest() : Digest(); }

    template <class T = QWidget>
    T* find(const char* name) const {
        // A dialog that has just closed may linger, so what can be seen comes first.
        const auto all = window_->findChildren<T*>(name);
        const auto seen =
            std::ranges::find_if(all, [](const QObject* one) { return one->property("visible").toBool(); });
        auto* found = seen != all.end() ? *seen : all.value(0);
        require(found != nullptr, name);
        return found;
    }

    /// What a label, button or text pane shows now; nothing if it can't be seen.
    QString text(const char* name) const {
        const auto* widget = find(name);
        return widget->isVisible()
                   ? widget->property(widget->inherits("QAbstractScrollArea") ? "plainText" : "text")
                         .toString()
                   : QString();
    }

    QString column(const char* view, int index) const {
        const auto* model = find<QAbstractItemView>(view)->model();
        QStringList texts;
        for (int row = 0; row < model->rowCount(); ++row) {
            texts << model->index(row, index).data().toString();
        }
        return texts.join('|');
    }

    QString column(const char* view, const QString& heading) const {
        return column(view, columnOf(view, heading));
    }

    int columnOf(const char* view, const QString& heading) const {
        const auto* model = find<QAbstractItemView>(view)->model();
        for (int index = 0; index < model->columnCount(); ++index) {
            if (model->headerData(index, Qt::Horizontal) == heading) {
                return index;
            }
        }
        throw std::runtime_error("no column is headed " + heading.toStdString());
    }

    void clickHeading(const char* view, const QString& heading) const {
        auto* header = find<QTableView>(view)->horizontalHeader();
        clickAt(header->viewport(), {header->sectionViewportPosition(columnOf(view, heading)) + 12, 10});
    }

    /// Opens each menu on the way, as a menu may enable its items only then.
    void choose(const char* actionName) const {
        auto* action = find<QAction>(actionName);
        if (auto* menu = qobject_cast<QMenu*>(action->parent())) {
            emit menu->aboutToShow();
        }
        require(action->isEnabled(), actionName);
        action->trigger();
        settle();
    }

    void fill(const char* name, const QString& text) const {
        QTest::keySequence(find(name), QKeySequence::SelectAll);
        QTest::keyClick(find(name), Qt::Key_Backspace);
        QTest::keyClicks(find(name), text);
    }

    /// Answers the dialog that asks for a text or a file.
    void answer(const std::string& text) const {
        auto* dialog = QApplication::activeModalWidget();
        require(dialog != nullptr, ("a dialog for " + text).c_str());
        auto* field =
            dialog->findChild<QLineEdit*>(dialog->inherits("QFileDialog") ? "fileNameEdit" : QString());
        field->setText(QString::fromStdString(text));
        QTest::keyClick(field, Qt::Key_Return);
        QTest::qWait(10);
        settle();
    }

    /// Answers the dialog that asks where to save, and reads the file.
    std::string saveAs(const std::string& name) const {
        if (const auto* dialog = QApplication::activeModalWidget();
            dialog != nullptr && dialog->objectName() == "figureDialog") {
            click("saveFigure");
            settle();
        }
        answer(folder.path(name));
        return readFile(folder.path(name));
    }

    /// Clicks the link with that text in the Run pane.
    void followLink(const char* text) const {
        auto* report = find<QTextBrowser>("runReport");
        QTextCursor link = report->document()->find(text, 0, QTextDocument::FindCaseSensitively);
        require(!link.isNull(), text);
        link.setPosition(link.selectionStart() + 2);
        report->setTextCursor(link);
        clickAt(report->viewport(), report->cursorRect().center());
    }

    void click(const char* name) const {
        // A check box answers only over its box and text.
        clickAt(find(name), QPoint(8, find(name)->height() / 2));
    }

    void clickRow(const char* name, int row, int x = 120) const {
        auto* view = find<QAbstractItemView>(name);
        const auto index = view->model()->index(row, 0);
        view->scrollTo(index);
        clickAt(view->viewport(), {x, view->visualRect(index).center().y()});
    }

    void clickTab(const char* name, int tab) const {
        auto* tabs = find<QObject>(name);
        auto* bar = tabs->inherits("QTabBar") ? static_cast<QTabBar*>(tabs)
                                              : static_cast<QTabWidget*>(tabs)->tabBar();
        clickAt(bar, bar->tabRect(tab).center());
    }

    void clickPage(const QString& title) const {
        const auto* bar = find<QTabBar>("pages");
        int tab = 0;
        while (tab < bar->count() && bar->tabText(tab) != title) {
            ++tab;
        }
        clickTab("pages", tab < bar->count() ? tab : throw std::runtime_error("no such page"));
    }

    void clickPoint(const PointKey& key) const {
        auto* plot = find<PlotView>("plot");
        clickAt(plot->viewport(), plot->positionOf(key).value());
    }

    void press(const char* keys) const {
        QTest::keySequence(QApplication::focusWidget(), QKeySequence(keys));
        settle();
    }

    void search(const char* query) const {
        press("Ctrl+F");
        press("Backspace");
        for (const char key : std::string_view(query)) {
            QTest::keyClick(QApplication::focusWidget(), key);
            std::ignore = QTest::qWaitFor([&] { return !window_->busy(); }, 120'000);
        }
    }

    void paste(const std::string& content) const {
        QApplication::clipboard()->setText(QString::fromStdString(content));
        press("Ctrl+1");
        press("Ctrl+V");
    }

    /// Through the window system, so that Qt picks the widget that receives it.
    void drop(const std::string& path, const char* onto) const {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(QString::fromStdString(path))});
        const QPoint at = find(onto)->mapTo(window_.get(), find(onto)->rect().center());
        QDragEnterEvent enter(at, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(window_->windowHandle(), &enter);
        QDropEvent event(at, Qt::CopyAction | Qt::MoveAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(window_->windowHandle(), &event);
        settle();
    }

    void clickAt(QWidget* widget, QPoint at) const {
        require(widget->isVisible() && widget->rect().contains(at), "a visible place to click");
        QTest::mouseClick(widget, Qt::LeftButton, {}, at);
        settle();
    }

    TempFolder folder;
    LoopbackServer server;

private:
    static void require(bool holds, const char* what) {
        if (!holds) {
            throw std::runtime_error(std::string("missing: ") + what);
        }
    }

    QSettings settings_{QString::fromStdString(folder.path("settings.ini")), QSettings::IniFormat};
    std::unique_ptr<MainWindow> window_;
};

} // namespace ks::test

/// Shows the whole text when the part is not in it.
#define VERIFY_CONTAINS(text, part)                                                                          \
    do {                                                                                                     \
        const QString whole(text); /* NOLINT(performance-unnecessary-copy-initialization) */                 \
        QVERIFY2(whole.contains(part), qPrintable(whole));                                                   \
    } while (false)
