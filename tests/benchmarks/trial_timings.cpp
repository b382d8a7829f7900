// The window on a library of many trials and notes.
#include "app/gui/opener.h"
#include "models/library/setting_store.h"
#include "models/library/trial_store.h"
#include "models/trials/assessor.h"
#include "tests/benchmarks/window_timing.h"

#include <QHeaderView>
#include <QTabBar>
#include <QTableView>

namespace ks::benchmark {
namespace {

/// Each section starts with the tab of its heading.
enum PageTab { Groups = 1, Standings, Problems, Changes, Results = 7, Runner, Notes };
enum TrialTab { Standing, Cases, Progress, Compare, Facts };

void turnTo(const MainWindow& window, const char* tabs, int index) {
    perform(window, [&] { window.findChild<QTabBar*>(tabs)->setCurrentIndex(index); });
}

/// Each tab of a trial has widgets of the same names.
template <class Widget>
Widget* inView(const MainWindow& window, const char* name) {
    const auto all = window.findChildren<Widget*>(name);
    const auto seen = std::ranges::find_if(all, &QWidget::isVisible);
    return seen != all.end() ? *seen : all.front();
}

void walk(const MainWindow& window, const char* table) {
    for (const int key :
         {Qt::Key_Down, Qt::Key_Down, Qt::Key_PageDown, Qt::Key_End, Qt::Key_Up, Qt::Key_Home}) {
        press(window, inView<QTableView>(window, table), key);
    }
}

void sortBy(const MainWindow& window, const char* table, int column) {
    perform(window,
            [&] { emit inView<QTableView>(window, table)->horizontalHeader()->sectionClicked(column); });
}

std::size_t trialCount(const MainWindow& window) {
    return window.library().assessor()->trials().trials.size();
}

} // namespace

void timeTrialPages(TimedApplication& application, MainWindow& window, const QString& traces) {
    perform(window, [] {});
    turnTo(window, "pages", Results);
    report("bytes", privateBytes());
    if (trialCount(window) == 0) {
        return;
    }
    // Making a page's widgets takes the same time whatever the library holds.
    for (const int page : {Standings, Problems, Changes, Runner}) {
        turnTo(window, "pages", page);
    }
    application.takeLongest();

    turnTo(window, "pages", Results);
    for (const int tab : {Standing, Cases, Compare, Facts, Progress}) {
        turnTo(window, "trialTabs", tab);
        walk(window, "trials");
    }
    walk(window, "trialTable");
    walk(window, "caseHeatmap");
    sortBy(window, "trialTable", 3);
    press(window, inView<QWidget>(window, "trialPlot"), Qt::Key_Right);
    report("stall_picks", application.takeLongest());
    report("bytes_after_picks", privateBytes());

    auto* list = window.findChild<QTableView*>("trials");
    press(window, list, Qt::Key_A, Qt::ControlModifier);
    perform(window, [&] { window.findChild<Opener*>()->openPaths({traces}); });
    press(window, list, Qt::Key_A, Qt::ControlModifier);
    report("selected", list->selectionModel()->selection().front().height());
    type(window, window.findChild<QLineEdit*>("trialFilter"), "fict 12");
    report("stall_selection", application.takeLongest());

    turnTo(window, "pages", Notes);
    type(window, window.findChild<QLineEdit*>("search"), "gemm b200");
    walk(window, "notes");
    sortBy(window, "notes", 2);
    report("notes", window.findChild<QTableView*>("notes")->model()->rowCount());
    report("stall_notes", application.takeLongest());

    for (const int page : {Standings, Problems, Changes, Runner, Groups}) {
        turnTo(window, "pages", page);
    }
    perform(window, [&] { window.findChild<QLineEdit*>("search")->setText("009_toy_norm"); });
    perform(window, [&] { emit window.findChild<QLineEdit*>("search")->returnPressed(); });
    walk(window, "ranking");
    report("stall_others", application.takeLongest());
}

void timeWatching(std::unique_ptr<MainWindow> window, const std::string& folder) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): its dialogs do no more than this.
    auto& session = const_cast<LibrarySession&>(window->library());
    const auto waitFor = [&](const std::function<Result<Done>(Library&)>& work) {
        bool answered = false;
        return millisecondsOf([&] {
            session.perform(work, window.get(), [&](const Result<Done>& done) {
                answered = done ? true : throw std::runtime_error(done.error().message);
            });
            runUntil([&] { return answered; });
        });
    };
    const auto watch = [&](const std::optional<std::string>& path) {
        return waitFor(
            [path](Library& library) { return library.settings().change(Setting::WatchedFolder, path); });
    };
    const auto awaitMore = [&] {
        runUntil([&, before = trialCount(*window)] { return trialCount(*window) > before; });
    };

    turnTo(*window, "pages", Results);
    watch(folder);
    awaitMore();
    double longest = 0;
    for (int round = 1; round <= 3; ++round) {
        longest = std::max(
            {longest, waitFor([](Library& library) { return library.trials().describe(1, {"renamed"}); }),
             waitFor([round](Library& library) {
                 return library.trials().calibrate("B200", 1 + round / 10.0);
             })});
    }
    report("change", longest);
    report("stop", watch(std::nullopt));
    watch(folder);
    awaitMore();
    report("trials", static_cast<double>(trialCount(*window)));
    report("quit", millisecondsOf([&] {
               window.reset();
               runUntil([] { return !LatestJob::anyRunning(); });
           }));
}

} // namespace ks::benchmark
