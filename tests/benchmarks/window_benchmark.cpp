// Times the real window. See main() for its usage.
#include "app/gui/main_window.h"
#include "app/gui/opener.h"
#include "app/gui/page_stack.h"
#include "models/library/catalog_store.h"
#include "tests/benchmarks/view_timings.h"
#include "tests/benchmarks/window_timing.h"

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

void timeStalls(TimedApplication& application, MainWindow& window, const QString& catalog) {
    const auto perform = [&](const std::function<void()>& action) { benchmark::perform(window, action); };
    const auto type = [&](const QString& query) {
        benchmark::type(window, window.findChild<QLineEdit*>("search"), query);
    };
    perform([] {});
    application.takeLongest();

    perform([&] { window.findChild<Opener*>()->openPaths({catalog}); });
    report("runs", static_cast<double>(window.selection().snapshot()->runs().size()));
    report("stall_import", application.takeLongest());
    auto* pages = window.findChild<PageStack*>();
    perform([&] { pages->turnToFirst(); });
    application.takeLongest();

    type("gemm gpu:b200 sol>0.5");
    report("stall_search", application.takeLongest());
    for (auto* order : window.findChild<QToolButton*>("sortGroups")->menu()->actions()) {
        perform([order] { order->trigger(); });
    }
    report("stall_sort", application.takeLongest());

    for (const auto* page : {"changes", "standings", "problems"}) {
        perform([&] { pages->turnTo(page); });
        type("gemm");
    }
    auto* header = window.findChild<QTableView*>("room")->horizontalHeader();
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
    if (arguments.size() != (what == "start" || what == "views" ? 3 : 4)) {
        std::cerr << "usage: window_benchmark start LIBRARY | views LIBRARY | stalls LIBRARY EXPORT | "
                     "trials LIBRARY TRACES | watch LIBRARY FOLDER\n";
        return 2;
    }
    if (what == "views") {
        const auto library = Library::open(argv[2]);
        timeTables(*library->catalog().snapshot());
        timeCharts();
        return 0;
    }
    QTemporaryDir folder;
    QSettings settings(folder.filePath("settings.ini"), QSettings::IniFormat);
    auto owner = std::make_unique<MainWindow>(StartOptions{argv[2]}, settings);
    MainWindow& window = *owner;
    window.show();
    runUntil([&] {
        return window.selection().run() != nullptr ||
               window.library().state() == LibrarySession::State::Unavailable;
    });
    const bool filled = window.selection().run() != nullptr;
    if (what == "stalls") {
        timeStalls(application, window, arguments[3]);
    } else if (what == "trials") {
        timeTrialPages(application, window, arguments[3]);
    } else if (what == "watch") {
        timeWatching(std::move(owner), argv[3]);
    }
    QCoreApplication::sendPostedEvents(); // Layouts and paints.
    QCoreApplication::processEvents();
    folder.remove();
    std::fflush(stdout);
    std::_Exit(filled ? 0 : 1);
}
