// window_benchmark start LIBRARY | views LIBRARY | stalls LIBRARY EXPORT
#include "app/gui/main_window.h"
#include "app/gui/opener.h"
#include "tests/benchmarks/timing.h"
#include "tests/benchmarks/view_timings.h"

#include <QApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenu>
#include <QTabBar>
#include <QTableView>
#include <QTemporaryDir>
#include <QToolButton>

#include <cstdlib>
#include <iostream>

namespace {

using namespace ks;
using namespace ks::benchmark;

/// Knows the longest time that it spent on one event, in which the window could answer nothing else.
class TimedApplication : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override {
        if (QThread::currentThread() != thread() || std::exchange(inside_, true)) {
            return QApplication::notify(receiver, event);
        }
        bool handled = false;
        longest_ =
            std::max(longest_, millisecondsOf([&] { handled = QApplication::notify(receiver, event); }));
        inside_ = false;
        return handled;
    }

    double takeLongest() { return std::exchange(longest_, 0); }

private:
    bool inside_ = false;
    double longest_ = 0;
};

void runUntil(const std::function<bool()>& done) {
    QEventLoop loop;
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, [&] {
        if (done()) {
            loop.quit();
        }
    });
    poll.start(1);
    loop.exec();
}

void timeStalls(TimedApplication& application, MainWindow& window, const QString& catalog) {
    // Each action runs as an event, and the window is watched until it has been idle for a while.
    const auto perform = [&](const std::function<void()>& action) {
        QTimer::singleShot(0, action);
        int quiet = 0;
        runUntil([&] { return (quiet = window.busy() ? 0 : quiet + 1) > 60; });
    };
    auto* search = window.findChild<QLineEdit*>("search");
    const auto type = [&](const QString& query) {
        for (const QChar letter : query) {
            perform([&] {
                QKeyEvent press(QEvent::KeyPress, 0, {}, letter);
                QCoreApplication::sendEvent(search, &press);
            });
        }
        perform([&] { search->clear(); });
    };
    perform([] {});
    application.takeLongest();

    perform([&] { window.findChild<Opener*>()->openPaths({catalog}); });
    report("runs", static_cast<double>(window.selection().snapshot()->runs().size()));
    report("stall_import", application.takeLongest());
    auto* pages = window.findChild<QTabBar*>("pages");
    perform([&] { pages->setCurrentIndex(0); });
    application.takeLongest();

    type("gemm gpu:b200 sol>0.5");
    report("stall_search", application.takeLongest());
    for (auto* order : window.findChild<QToolButton*>("sortGroups")->menu()->actions()) {
        perform([order] { order->trigger(); });
    }
    report("stall_sort", application.takeLongest());

    for (const int page : {3, 1, 2}) {
        perform([&] { pages->setCurrentIndex(page); });
        type("gemm");
    }
    auto* header = window.findChild<QTableView*>("openings")->horizontalHeader();
    for (const int column : {0, 3}) {
        perform([&] { emit header->sectionClicked(column); });
    }
    report("stall_pages", application.takeLongest());
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): a benchmark that can't go on should abort.
int main(int argc, char** argv) {
    TimedApplication application(argc, argv);
    const auto arguments = QApplication::arguments();
    const auto what = arguments.value(1);
    if (arguments.size() != (what == "stalls" ? 4 : 3)) {
        std::cerr << "usage: window_benchmark start LIBRARY | views LIBRARY | stalls LIBRARY EXPORT\n";
        return 2;
    }
    if (what == "views") {
        const auto library = Library::open(argv[2]);
        timeTables(*library->snapshot());
        timeCharts();
        return 0;
    }
    QTemporaryDir folder;
    QSettings settings(folder.filePath("settings.ini"), QSettings::IniFormat);
    MainWindow window({argv[2]}, settings);
    window.show();
    runUntil([&] {
        return window.selection().run() != nullptr ||
               window.library().state() == LibrarySession::State::Unavailable;
    });
    const bool filled = window.selection().run() != nullptr;
    if (what == "stalls") {
        timeStalls(application, window, arguments[3]);
    }
    QCoreApplication::sendPostedEvents(); // Layouts and paints.
    QCoreApplication::processEvents();
    folder.remove();
    std::fflush(stdout);
    std::_Exit(filled ? 0 : 1);
}
