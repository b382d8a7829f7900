#include "tests/app/gui/window_driver.h"

using namespace ks;
using namespace ks::test;

namespace {
const Entry ant{"Team Ant", 1000};
const Entry bee{"Team Bee", 900};
const Entry cat{"Team Cat", 2000};
} // namespace

class UpdatingTest : public QObject {
    Q_OBJECT
private slots:
    void theCatalogIsDownloadedAndAnUpdateShowsWhatChanged() {
        WindowDriver app;
        app.server.serveCatalog(exportOf({ant, cat}));
        app.click("getCatalog");
        QCOMPARE(app.text("librarySummary"), "2 runs · 1 ranked group · catalog of 2026-04-01");
        QVERIFY(app.find("ranking")->isVisible());
        app.press("Ctrl+U");
        VERIFY_CONTAINS(app.text("statusMessage"), "already has the newest");
        app.press("Alt+2");
        app.click("thisIsMe");

        Entry retracted = cat;
        retracted.columns = {{"retractedAt", "2026-05-01T00:00:00.000Z"}};
        app.server.serveCatalog(exportOf({ant, bee, retracted}, "2026-05-01"));
        app.press("Ctrl+U");
        VERIFY_CONTAINS(app.text("librarySummary"), "catalog of 2026-05-01");
        QCOMPARE(app.text("changesNote"), "1 record of yours lost · 1 new #1 · 1 retraction · 1 new run.");
        QCOMPARE(app.column("changes", "Author"), "Team Bee|Team Bee|Team Cat|Team Bee");
        QTest::keyClick(app.find("changesSince"), Qt::Key_Down);
        app.settle();
        VERIFY_CONTAINS(app.text("changesNote"), "3 new runs");
    }

    void aDownloadShowsProgressAndCanBeCancelled() {
        WindowDriver app;
        app.server.serveCatalog(exportOf({ant}), LoopbackServer::Ending::Stall);
        QTest::mouseClick(app.find("getCatalog"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(app.find<QProgressBar>("importProgress")->value() >= 49, 20'000);
        QCOMPARE(app.text("statusMessage"), "Downloading the catalog…");
        app.click("cancelImport");
        VERIFY_CONTAINS(app.text("statusMessage"), "Cancelled");
        QCOMPARE(app.window().library().state(), LibrarySession::State::Sample);
    }

    void theAddressIsASettingAndAFailureIsAProblem() {
        WindowDriver app;
        app.choose("catalogAddress");
        app.answer(app.server.address("/elsewhere.json"));
        app.choose("downloadCatalog");
        QCOMPARE(app.server.requests(), std::vector<std::string>{"/elsewhere.json"});
        VERIFY_CONTAINS(app.column("problems", "Cause"), "404");
        app.choose("catalogAddress");
        app.answer("not an address");
        VERIFY_CONTAINS(app.text("failure"), "https://");
    }

    void importsAreListedAndRemovedAndABackupOpens() {
        const WindowDriver app;
        app.drop(app.folder.write("first", exportOf({ant, cat})), "plot");
        app.drop(app.folder.write("second", exportOf({ant, bee})), "plot");
        app.choose("backUp");
        app.answer(app.folder.path("copy.sqlite"));

        app.choose("showImports");
        QCOMPARE(app.column("imports", "Only here"), "1|1");
        app.clickRow("imports", 1);
        app.click("removeImport");
        app.click("proceed");
        QCOMPARE(app.column("imports", "Only here"), "2");
        app.click("dismiss");
        QCOMPARE(app.column("ranking", "Author"), "Team Ant|Team Cat");

        app.choose("openLibrary");
        app.answer(app.folder.path("first"));
        VERIFY_CONTAINS(app.column("problems", "Cause"), "not a Kernelscope library");
        VERIFY_CONTAINS(app.text("librarySummary"), "2 runs");
        app.choose("openLibrary");
        app.answer(app.folder.path("copy.sqlite"));
        QCOMPARE(app.column("ranking", "Author"), "Team Bee|Team Ant|Team Cat");
        VERIFY_CONTAINS(app.window().windowTitle(), "copy.sqlite");
    }
};

QTEST_MAIN(UpdatingTest)
#include "updating_test.moc"
