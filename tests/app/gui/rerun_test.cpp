#include "models/library/trial_store.h"
#include "tests/app/gui/window_driver.h"
#include "tests/runner/toy_job.h"
#include "views/runner/runner_page.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>

#include <fstream>

namespace ks::test {
namespace {

const Entry ant{"Team Ant", 1000};
constexpr int patience = 120'000;

QString qt(const std::filesystem::path& path) {
    return QString::fromStdString(path.string());
}

/// The window on one run, with the dialog open on a toy job.
class Rerun : public WindowDriver {
public:
    explicit Rerun(const std::vector<Way>& ways) : job(ways) {
        paste(exportOf({ant}));
        click("rerunButton");
        find<QLineEdit>("rerunHarnessPath")->setText(qt(job.request.target.harnessPath));
        useFolder(job.request.folder);
    }

    void useFolder(const std::filesystem::path& path) const {
        find<QLineEdit>("rerunFolder")->setText(qt(path));
        settle();
    }

    const runner::JobQueue& queue() const { return window().findChild<runner::RunnerPage*>()->queue(); }
    bool jobsEnd() const {
        return QTest::qWaitFor([&] { return !queue().busy(); }, patience);
    }
    void showRunner() const { emit window().findChild<runner::RunnerPage*>()->attentionWanted(); }

    /// Waits for the first job to hang.
    Hang hang() const {
        const auto& log = queue().jobs().front().log;
        const bool hangs = QTest::qWaitFor([&] { return !log.empty() && Hang::in(log.back()); }, patience);
        return hangs ? *Hang::in(log.back()) : throw std::runtime_error("no hang");
    }

    ToyJob job;
};

} // namespace

class RerunTest : public QObject {
    Q_OBJECT
private slots:
    void goesFromARunToATrialAndANote() {
        Rerun ui({});
        ui.job.usePublishedCase();
        ui.click("rerunFindDevices");
        QTRY_VERIFY_WITH_TIMEOUT(ui.text("rerunDevices").contains("1 GPU on this machine: Toy T100"),
                                 patience);
        ui.find<QSpinBox>("rerunRepeats")->setValue(5);
        ui.settle();
        VERIFY_CONTAINS(ui.text("rerunCommand"), "--cases=1 --repeats=5");
        QSignalSpy opened(ui.window().findChild<runner::RunnerPage*>(), &Page::placeWanted);
        ui.click("rerunStart");
        QVERIFY(ui.jobsEnd());
        QCOMPARE(opened.size(), 1);
        ui.settle();
        QCOMPARE(ui.text("trialGeomean"), "1.02 µs");
        VERIFY_CONTAINS(ui.column("trialTable", "Best published"), "1.00 µs");

        ui.showRunner();
        QCOMPARE(ui.column("jobs", "State"), "✓ 1.02 µs");
        VERIFY_CONTAINS(ui.text("jobVerdict"), "not the leaderboard's CUPTI");
        VERIFY_CONTAINS(ui.text("jobCase"), "Median 1.016 µs · quartiles 1.015 µs to 1.017 µs · 5 samples");
        QVERIFY(ui.find("jobSamples")->isVisible());
        ui.click("attachJob");
        ui.press("Ctrl+Return");
        QCOMPARE(ui.selection().notebook().notes.at(0).measuredNs, 1016);
        QCOMPARE(ui.selection().notebook().notes.at(0).run, ant.digest());

        // It comes back as it was left.
        ui.start();
        ui.choose("rerun");
        QCOMPARE(ui.text("rerunFolder"), qt(ui.job.request.folder));
        VERIFY_CONTAINS(ui.text("rerunCommand"), "--repeats=5");
    }

    void createsAFolderAndSaysWhatIsLeft() {
        const Rerun ui({});
        ui.useFolder(ui.folder.path("new"));
        QVERIFY(!ui.find("rerunStart")->isEnabled());
        ui.click("rerunCreate");
        QCOMPARE(ui.column("rerunCases", "Axes"), "rows=64");
        VERIFY_CONTAINS(ui.text("rerunNotice"), "kernel.cu: write the body of ks_run");
        ui.click("rerunNoCases");
        VERIFY_CONTAINS(ui.text("rerunNotice"), "Tick at least one case");
        ui.click("rerunAllCases");
        QVERIFY(ui.find("rerunStart")->isEnabled());

        ui.find<QComboBox>("rerunPlace")->setCurrentIndex(3);
        ui.settle();
        VERIFY_CONTAINS(ui.text("rerunNotice"), "Name the SSH host");
        QVERIFY(ui.find("rerunHost")->isVisible());
        QCOMPARE(ui.find("rerunHost")->height(), ui.find("rerunSetup")->height());
        ui.fill("rerunHost", "toy.invalid");
        ui.settle();
        VERIFY_CONTAINS(ui.text("rerunCommand"), "-- toy.invalid sh -s\n$ srun --ntasks=1");
        QCOMPARE(ui.text("rerunDevices"), ""); // No other machine is asked unbidden.
        QVERIFY(ui.find("rerunDialog")->minimumSizeHint().height() <= 700);
    }

    void setsUpSolExecBench() {
        const Rerun ui({});
        ui.folder.write("sol/definition.json",
                        R"({"name": "scale", "axes": {}, "inputs": {}, "outputs": {}})");
        ui.folder.write("sol/workload.jsonl", R"({"uuid": "u", "axes": {"N": 3}})");
        ui.click("rerunSol");
        ui.useFolder(ui.folder.path("sol"));
        VERIFY_CONTAINS(ui.text("rerunNotice"), "solution.json: can't be read");
        ui.find<QLineEdit>("rerunSolution")->setText(qt(ui.folder.write("mine.py", "def forward(): pass")));
        ui.settle();
        VERIFY_CONTAINS(ui.text("rerunNotice"), "has no function");
        ui.fill("rerunEntry", "forward");
        ui.settle();
        VERIFY_CONTAINS(ui.text("rerunNotice"), "This folder is for scale");
        VERIFY_CONTAINS(ui.text("rerunCommand"), "$ sol-execbench --definition");
        QCOMPARE(ui.column("rerunCases", "Axes"), "n=3");
    }

    void saysWhatIsMissing() {
        const Rerun ui({Way::Right});
        ui.fill("rerunHarnessPath", "/absent/harness");
        ui.click("rerunFindDevices");
        QTRY_VERIFY_WITH_TIMEOUT(ui.text("rerunDevices").contains("when the CUDA Toolkit is installed"),
                                 patience);
        ui.click("rerunStart");
        QVERIFY(ui.jobsEnd());
        QCOMPARE(ui.column("jobs", "State"), "✗ tool missing");
        QVERIFY(!ui.find("openJobTrial")->isEnabled());
    }

    void aCompileErrorOpensItsLineAndTheJobRunsAgain() {
        const Rerun ui({Way::Right, Way::Wrong});
        const auto kernel = ui.job.request.folder / "kernel.cu";
        const auto mended = readFile(kernel);
        std::ofstream(kernel) << "\n\nkernel.cu(3): error: <b>planted</b>\n";
        ui.click("rerunStart");
        QVERIFY(ui.jobsEnd());
        QCOMPARE(ui.column("jobMessages", "Cause"), "<b>planted</b>");

        const auto openWith = [&](const std::string& editor) {
            ui.find("jobMessages")->actions().back()->trigger();
            ui.answer(editor);
            ui.clickRow("jobMessages", 0);
            QTest::keyClick(ui.find("jobMessages"), Qt::Key_Return);
        };
        const auto call = ui.job.temp.path("call");
        openWith('"' +
                 writeScript(ui.job.temp, "editor",
                             "echo \"$1\" >'" + call + ".new'; mv '" + call + ".new' '" + call + "'") +
                 "\" {file}:{line}");
        QTRY_VERIFY_WITH_TIMEOUT(std::filesystem::exists(call), patience);
        QCOMPARE(readFile(call), kernel.string() + ":3\n");
        openWith("");
        QCOMPARE(ui.find<QPlainTextEdit>("source")->textCursor().blockNumber(), 2);
        ui.find("source")->window()->close();

        std::ofstream(kernel) << mended;
        ui.click("runAgainButton");
        QVERIFY(ui.jobsEnd());
        QCOMPARE(ui.column("jobs", "State"), "✗ failed|✗ compile error");
        QCOMPARE(ui.column("jobCases", "State"), "✓ passed|✗ incorrect numerical");
        VERIFY_CONTAINS(ui.text("jobCase"), "Case 2 has no time");
    }

    void jobsWaitTheirTurnAndCanBeCancelled() {
        const Rerun ui({Way::Right, Way::Hangs, Way::Right});
        const QAbstractItemModelTester jobs(ui.find<QAbstractItemView>("jobs")->model());
        const QAbstractItemModelTester cases(ui.find<QAbstractItemView>("jobCases")->model());
        ui.click("rerunStart");
        const Hang hang = ui.hang();
        VERIFY_CONTAINS(ui.text("jobLog"), "hanging");
        QCOMPARE(ui.column("jobCases", "State"), "✓ passed|checking…|waiting");
        ui.click("runAgainButton");
        QCOMPARE(ui.column("jobs", "State"), "waiting|case 2 of 3…");
        ui.click("cancelJob");
        ui.clickRow("jobs", 1);
        ui.click("cancelJob");
        QVERIFY(ui.jobsEnd());
        QCOMPARE(ui.column("jobs", "State"), "cancelled|cancelled");
        QCOMPARE(ui.column("jobCases", "State"), "✓ passed|not run|not run");
        QVERIFY(hang.leavesNothing());
        ui.find("jobs")->actions().back()->trigger();
        QCOMPARE(ui.column("jobs", 0), "");
    }

    void aFloodEndsOnlyTheJob() {
        const Rerun ui({Way::Floods});
        ui.click("rerunStart");
        QVERIFY(ui.jobsEnd());
        VERIFY_CONTAINS(ui.text("jobVerdict"), "flood of output");
    }

    void quittingAsksAndKeepsWhatFinished() {
        const Rerun ui({Way::Right, Way::Hangs});
        ui.click("rerunStart");
        const Hang hang = ui.hang();
        QVERIFY(!ui.window().close());
        ui.find<QPushButton>("proceed")->click();
        QTRY_VERIFY_WITH_TIMEOUT(!ui.window().isVisible(), patience);
        QVERIFY(hang.leavesNothing());
        QVERIFY((*Library::open(ui.folder.path("library"))->trials().find(1))->cases.at(0).passed());
    }
};

} // namespace ks::test

QTEST_MAIN(ks::test::RerunTest)
#include "rerun_test.moc"
