#include "tests/app/gui/window_driver.h"
#include "tests/programs/program.h"

using namespace ks;
using namespace ks::test;

namespace {
const Entry ant{"Team Ant", 1000, 0.8};
const Entry bee{"<b>Bee</b> & co", 1250, 0.9};

struct Researcher : WindowDriver {
    Researcher() { drop(folder.write("export", exportOf({ant, bee})), "plot"); }

    void addNote(const char* words) const {
        press("Ctrl+N");
        fill("noteText", words);
        click("saveNote");
    }
};

QString qt(const std::string& text) {
    return QString::fromStdString(text);
}
} // namespace

class SharingTest : public QObject {
    Q_OBJECT
    QList<QUrl> opened;

public slots:
    void noteUrl(const QUrl& url) { opened << url; }

private slots:
    void initTestCase() { QDesktopServices::setUrlHandler("https", this, "noteUrl"); }
    void cleanupTestCase() { QDesktopServices::unsetUrlHandler("https"); }

    void aNoteIsWrittenEditedAndDeleted() {
        const Researcher app;
        app.followLink("Add a note");
        app.click("kindRegression");
        app.fill("noteText", "<i>slower</i> here");
        app.fill("noteMeasured", "1.5");
        app.click("saveNote");
        VERIFY_CONTAINS(app.text("noteProblem"), "is no time");
        app.fill("noteMeasured", "1.5 us");
        app.fill("noteLink", "ftp://example.invalid");
        app.click("saveNote");
        VERIFY_CONTAINS(app.text("noteProblem"), "https://");
        app.fill("noteLink", "");
        app.click("saveNote");
        VERIFY_CONTAINS(app.text("runReport"), "Measured 1.50 µs. <i>slower</i> here");
        VERIFY_CONTAINS(app.text("runContext"), "1 note");
        QCOMPARE(app.selection().run()->evidence, Evidence::Reported);

        app.followLink("edit");
        QCOMPARE(app.text("noteMeasured"), "1.5 us");
        app.fill("noteText", "as fast after all");
        app.click("saveNote");
        app.press("Alt+8");
        QCOMPARE(app.column("notes", "Text"), "as fast after all");
        QCOMPARE(app.column("notes", "Kind"), "Regression");
        app.click("deleteNote");
        QCOMPARE(app.selection().notebook().notes.size(), 1U);
        app.click("proceed");
        QCOMPARE(app.column("notes", "Text"), "");
    }

    void aColleagueImportsNotesWithoutDuplicates() {
        std::string file;
        {
            const Researcher app;
            app.addNote("same here");
            app.press("Alt+8");
            app.click("shareNotes");
            file = app.saveAs("notes.json");
        }
        const Researcher colleague;
        colleague.search("is:noted");
        colleague.drop(colleague.folder.write("notes", file), "plot");
        QCOMPARE(colleague.text("statusMessage"), "Added 1 note");
        QCOMPARE(colleague.text("groupCount"), "1 of 1 group");
        colleague.drop(colleague.folder.path("notes"), "plot");
        QCOMPARE(colleague.text("runReport").count("same here"), 1);
    }

    void aReportIsPreparedAndNothingIsSent() {
        const Researcher app;
        app.followLink("Report an issue");
        app.click("reasonLicence");
        app.fill("issueDetails", "no terms & no credit");
        app.click("copyIssue");
        VERIFY_CONTAINS(QApplication::clipboard()->text(), qt(ant.digest().text()));
        QVERIFY(opened.isEmpty());
        app.click("openIssue");
        QCOMPARE(opened.size(), 1);
        QCOMPARE(opened.front().path(), "/SamMausberg/KernelIndex/issues/new");
        VERIFY_CONTAINS(QUrlQuery(opened.front()).queryItemValue("body", QUrl::FullyDecoded),
                        "no terms & no credit");
    }

    void citationsNameTheSnapshot() {
        const Researcher app;
        for (const auto* keys : {"Ctrl+T", "Ctrl+Shift+T"}) {
            app.press(keys);
            VERIFY_CONTAINS(QApplication::clipboard()->text(), "catalog snapshot of 2026-04-01");
        }
        QVERIFY(QApplication::clipboard()->text().startsWith("@misc{"));
    }

    void tablesAndComparisonsAreExported() {
        const Researcher app;
        app.press("Ctrl+2");
        app.press("Ctrl+E");
        const auto ranking = Json::parse(app.saveAs("ranking.json"));
        QCOMPARE(ranking.at(1).at("latencyNs").get<int>(), 1250);
        app.press("Ctrl+1");
        app.press("Ctrl+E");
        VERIFY_CONTAINS(qt(app.saveAs("groups.csv")), "The Toy Board makers");
        app.press("Ctrl+L");
        app.click("exportComparison");
        VERIFY_CONTAINS(qt(app.saveAs("comparison.csv")), ",1250,1.25,250,");
        app.press("Alt+2");
        app.click("standingsExport");
        VERIFY_CONTAINS(qt(app.saveAs("standings.md")), R"(| \<b\>Bee\</b\> \& co |)");
        app.click("standingsExport");
        QCOMPARE(app.saveAs("standings.doc"), "");
        VERIFY_CONTAINS(app.text("failure"), ".csv");
    }

    void aFigureIsWordedSizedAndSavedWithItsData() {
        const Researcher app;
        app.click("scopeGroup");
        app.click("exportChartButton");
        const auto preview = [&] { return app.find<QLabel>("figurePreview")->pixmap().toImage(); };
        QTRY_VERIFY(!preview().isNull());
        const auto before = preview();
        app.find<QLineEdit>("figureTitle")->setText("Figure one");
        app.find<QLineEdit>("figureSeries1")->setText("Renamed");
        QTRY_VERIFY(preview() != before);
        app.click("figureGrey");
        QTRY_VERIFY(preview().allGray());
        app.find<QSpinBox>("figureFont")->setValue(24);
        app.find<QSpinBox>("figureWidth")->setValue(50);
        QTRY_VERIFY(app.text("figurePreview").contains("no room"));
        app.find<QSpinBox>("figureFont")->setValue(9);
        app.find<QSpinBox>("figureWidth")->setValue(238);
        app.click("figureData");
        QTRY_VERIFY(app.find("saveFigure")->isEnabled());
        const auto svg = qt(app.saveAs("figure.svg"));
        VERIFY_CONTAINS(svg, "Figure one");
        VERIFY_CONTAINS(svg, "Renamed");
        VERIFY_CONTAINS(qt(readFile(app.folder.path("figure.csv"))), ",1250,");

        app.click("exportChartButton");
        QVERIFY(app.find<QCheckBox>("figureData")->isChecked());
        app.click("figureData");
    }

    void pagesArePublishedFromTheMenu() {
        const Researcher app;
        for (const auto& [action, part] : {std::pair{"publishSearch", "Kernel results"},
                                           {"publishProblem", "What it computes"},
                                           {"publishComparison", "Comparison: "}}) {
            app.choose(action);
            const auto page = qt(app.saveAs(std::string(action) + ".html"));
            VERIFY_CONTAINS(page, part);
            VERIFY_CONTAINS(page, "The Toy Board makers");
        }
    }

    void chartsAreExported() {
        const Researcher app;
        app.click("scopeGroup");
        app.click("exportChartButton");
        const auto image = QImage::fromData(QByteArray::fromStdString(app.saveAs("chart.png")));
        QCOMPARE(image.size(), QSize(2811, 1748));
        QVERIFY(image.convertToFormat(QImage::Format_Indexed8).colorCount() > 10);

        app.press("Ctrl+Shift+E");
        QXmlStreamReader svg(QByteArray::fromStdString(app.saveAs("chart.svg")));
        QString words;
        while (!svg.atEnd()) {
            words += svg.readNext() == QXmlStreamReader::Characters ? svg.text().toString() : QString();
        }
        QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
        for (const auto* part :
             {"<b>Bee</b> & co", "The Toy Board makers", "#1 by latency", "Toy GEMM", "SOL score"}) {
            VERIFY_CONTAINS(words, part);
        }
        app.press("Ctrl+Shift+E");
        QVERIFY(app.saveAs("chart.pdf").starts_with("%PDF"));
    }

    void chartsAreDrawnWithoutADisplay() {
        const Researcher app;
        // Not QProcess: its child borrows our memory, and ThreadSanitizer then takes this process for the
        // child.
        const auto draw = [&](const Words& arguments) {
            return Program(app.folder.path("library"), arguments, {"env", "-i", "QT_QPA_PLATFORM=xcb"})
                .wait()
                .status;
        };
        const std::string file = app.folder.path("chart.png");
        QCOMPARE(draw({"chart", "scaling", ant.key(), "--output", file}), 1);
        QCOMPARE(draw({"chart", "overview"}), 2);
        QVERIFY(!QFile::exists(qt(file)));
        QCOMPARE(draw({"chart", "ranking", ant.key(), "--output", file, "--size", "400x300"}), 0);
        QCOMPARE(QImage(qt(file)).size(), QSize(800, 600));
    }

    void chosenRunsLeaveAsABundle() {
        const Researcher app;
        app.clickRow("ranking", 1, 18);
        app.choose("bundleChosen");
        Shelf other;
        QVERIFY(other.add(app.saveAs("runs.jsonl")).problems.empty());
        QCOMPARE(other.runCount(), 1U);
        QCOMPARE(other[bee].group->key(), bee.key());
        QCOMPARE(other[bee].source->attribution, "The Toy Board makers");
    }
};

QTEST_MAIN(SharingTest)
#include "sharing_test.moc"
