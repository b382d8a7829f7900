#include "models/base/text.h"
#include "models/items/problem_model.h"
#include "tests/app/gui/window_driver.h"
#include "views/common/theme.h"

#include <sys/stat.h>

#include <fstream>

using namespace ks;
using namespace ks::test;

namespace {
const Entry ant{"Team Ant", 1000, 0.8};
const Entry bee{"Team Bee", 1250, 0.9};
const Entry cat{"Team Cat", 2000, 0.6};
} // namespace

class OpeningTest : public QObject {
    Q_OBJECT
private slots:
    void anEmptyLibraryShowsTheSampleAndNeverSavesIt() {
        WindowDriver app;
        VERIFY_CONTAINS(app.text("sampleNotice"), "sample");
        VERIFY_CONTAINS(app.text("groupNotice"), "Fictional");
        QVERIFY(app.find<PlotView>("plot")->positionOf(app.selected()));
        app.click("citeButton");
        QVERIFY(QApplication::clipboard()->text().startsWith("Fictional sample, not a measurement"));
        QVERIFY(app.server.requests().empty());

        app.drop(app.folder.write("export", exportOf({ant, bee})), "plot");
        QCOMPARE(app.text("librarySummary"), "2 runs · 1 ranked group · catalog of 2026-04-01");
        QCOMPARE(app.text("sampleNotice"), "");
        QCOMPARE(app.selected(), ant.digest());
    }

    void filesOpenByMenuPasteDropAndArgument() {
        WindowDriver app;
        app.press("Ctrl+O");
        auto* dialog = app.window().findChild<QFileDialog*>();
        QVERIFY(dialog != nullptr && QTest::qWaitForWindowActive(dialog));
        auto* name = dialog->findChild<QLineEdit*>("fileNameEdit");
        name->setText(QString::fromStdString(app.folder.write("export", exportOf({ant}))));
        QTest::keyClick(name, Qt::Key_Return);
        app.window().activateWindow();
        app.settle();
        QCOMPARE(app.selected(), ant.digest());

        QApplication::clipboard()->setText(QString::fromStdString(bee.page(2)));
        app.press("Ctrl+F");
        app.press("Ctrl+V");
        QCOMPARE(app.selected(), bee.digest());
        app.paste("https://kernelindex.com/runs/" + ant.id());
        QCOMPARE(app.selected(), ant.digest());
        app.drop(app.folder.write("page", cat.page(3)), "runReport");
        QCOMPARE(app.text("statusMessage"), "Added 1 run");

        const Entry late{.author = "Team Dog", .rows = 1};
        app.start({.files = {QString::fromStdString(app.folder.write("later", exportOf({late})))},
                   .run = late.digest().brief().c_str(),
                   .query = "dog"});
        QCOMPARE(app.selected(), late.digest());
        QCOMPARE(app.text("groupCount"), "1 of 2 groups");
    }

    void aBadRecordIsListedAndTheGoodOnesKept() {
        WindowDriver app;
        QVERIFY(!app.find("problems")->isVisible());
        app.drop(app.folder.write("mixed.jsonl", ant.bundle().dump() + "\n" +
                                                     replaced(bee.bundle().dump(), "passed", "fine")),
                 "groups");
        QVERIFY(app.find("problems")->isVisible());
        QCOMPARE(app.column("problems", ProblemModel::File), "mixed.jsonl");
        QCOMPARE(app.column("problems", ProblemModel::LineNumber), "2");
        VERIFY_CONTAINS(app.column("problems", ProblemModel::Cause), "/run/spec/status");
        QCOMPARE(app.selected(), ant.digest());
    }

    void anImportRunsBesideTheWindowAndCanBeCancelled() {
        WindowDriver app;
        app.paste(exportOf({ant, bee}));
        // A pipe keeps the import under way for as long as the test likes.
        const auto path = app.folder.path("pipe");
        QCOMPARE(mkfifo(path.c_str(), 0600), 0);
        QApplication::clipboard()->setText(QString::fromStdString(path));
        QTest::keySequence(&app.window(), QKeySequence::Paste);
        std::ofstream pipe(path);
        pipe << exportOf({cat}) << std::string(2 * mebibyte, '\n') << std::flush;

        QTRY_VERIFY(app.find("importProgress")->isVisible());
        QTest::keyClick(app.find("ranking"), Qt::Key_Down);
        QCOMPARE(app.text("runValue"), "1.25 µs");
        app.click("cancelImport");
        VERIFY_CONTAINS(app.text("statusMessage"), "Cancelled");
        QCOMPARE(app.selection().snapshot()->runs().size(), 2U);
        QVERIFY(!app.find("importProgress")->isVisible());
    }

    void anotherProgramsImportIsNoticed() {
        WindowDriver app;
        app.paste(exportOf({bee}));
        Library::open(app.folder.path("library"))->import(std::array{Input::text("export", exportOf({ant}))});
        QTRY_VERIFY(app.text("runStanding").startsWith("Rank 2 of 2"));
        QCOMPARE(app.selected(), bee.digest());
    }

    void anUnusableLibrarySaysWhy() {
        WindowDriver app;
        app.start({.library = app.folder.write("notes", "not a database")});
        VERIFY_CONTAINS(app.column("problems", ProblemModel::Cause), "not a Kernelscope library");
        VERIFY_CONTAINS(app.text("groupsEmpty"), "can't be opened");
        app.paste(exportOf({ant}));
        QCOMPARE(readFile(app.folder.path("notes")), "not a database");
    }

    void themeLayoutAndSelectionAreRememberedAndCanBeReset() {
        WindowDriver app;
        app.paste(exportOf({ant, bee, cat}));
        const auto header = [&] { return app.find<QTableView>("ranking")->horizontalHeader(); };
        const int usualWidth = header()->sectionSize(0);
        app.find<QAction>("darkTheme")->trigger();
        app.clickRow("ranking", 2);
        app.click("rankByScore");
        header()->resizeSection(0, 111);
        header()->moveSection(1, 3);
        app.find("groupsDock")->close();
        const QImage chart = app.find("plot")->grab().toImage();
        QVERIFY(chart.pixelColor(2, 2).lightness() < 64);

        app.start();
        QCOMPARE(Theme::instance().mode(), Theme::Mode::Dark);
        QCOMPARE(app.selected(), cat.digest());
        QCOMPARE(app.selection().rankBy(), RankBy::Score);
        QCOMPARE(header()->sectionSize(0), 111);
        QCOMPARE(header()->visualIndex(1), 3);
        QVERIFY(!app.find("groups")->isVisible());

        app.find<QAction>("resetLayout")->trigger();
        QCOMPARE(header()->sectionSize(0), usualWidth);
        QCOMPARE(header()->visualIndex(1), 1);
        QVERIFY(app.find("groups")->isVisible());
    }
};

QTEST_MAIN(OpeningTest)
#include "opening_test.moc"
