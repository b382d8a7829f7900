#pragma once

#include "app/gui/main_window.h"
#include "tests/support/fixtures.h"
#include "views/charts/plot_view.h"

#include <QTest>
#include <QtWidgets>

namespace ks::test {

/// The real window on a library and settings of its own, worked by mouse and keys.
class WindowDriver {
public:
    explicit WindowDriver(const QStringList& files = {}) { start({.files = files}); }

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
            return window_->library().state() != LibrarySession::State::Opening && !window_->library().busy();
        };
        require(QTest::qWaitFor(idle, 120'000), "the library");
        QTest::qWait(10); // For the layouts.
    }

    MainWindow& window() const { return *window_; }
    const Selection& selection() const { return window_->selection(); }
    Digest selected() const { return selection().run() != nullptr ? selection().run()->digest() : Digest(); }

    template <class T = QWidget>
    T* find(const char* name) const {
        auto* found = window_->findChild<T*>(name);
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

    void clickPoint(const Digest& run) const {
        auto* plot = find<PlotView>("plot");
        clickAt(plot->viewport(), plot->positionOf(run).value());
    }

    void press(const char* keys) const {
        QTest::keySequence(QApplication::focusWidget(), QKeySequence(keys));
        settle();
    }

    void search(const char* query) const {
        press("Ctrl+F");
        press("Backspace");
        QTest::keyClicks(QApplication::focusWidget(), query);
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
#define VERIFY_CONTAINS(text, part) QVERIFY2(QString(text).contains(part), qPrintable(QString(text)))
