#include "models/library/trial_store.h"
#include "models/trials/trial_set.h"
#include "tests/app/gui/window_driver.h"
#include "tests/runner/toy_job.h"
#include "tests/support/gemm_fixtures.h"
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
        QCOMPARE(ui.column("jobs", "State"), "✓ 1.03 µs");
        QCOMPARE(ui.text("jobVerdict"), "1 case passed · 007_toy_gemm · Toy T100 · this machine");
        VERIFY_CONTAINS(ui.text("jobCase"), "Median 1.025 µs · quartiles 1.024 µs to 1.026 µs · 5 samples");
        QVERIFY(ui.find("jobSamples")->isVisible());
        ui.click("attachJob");
        ui.press("Ctrl+Return");
        QCOMPARE(ui.selection().notebook().notes.at(0).measuredNs, 1025);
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

    void makesAPyTorchJobOfAProblemWithoutRuns() {
        const WindowDriver ui;
        auto definition = toyDefinition();
        definition["reference"] = "def run(x):\n    return x\n";
        ui.folder.write("set/workload.jsonl", toyWorkloads());
        ui.drop(ui.folder.write("set/definition.json", definition.dump()), "plot");
        ui.click("rerunProblem");
        QVERIFY(ui.find<QAbstractButton>("rerunSol")->isChecked());
        QVERIFY(ui.text("rerunFolder").endsWith("-pytorch"));
        ui.find<QLineEdit>("rerunFolder")->setText(qt(ui.folder.path("job")));
        ui.settle();
        VERIFY_CONTAINS(ui.text("rerunNotice"), "That passes as it comes");
        ui.click("rerunCreate");
        VERIFY_CONTAINS(ui.text("rerunNotice"), "Starting runs imported code");
        QVERIFY(ui.find("rerunStart")->isEnabled());
        ui.click("rerunReadReference");
        VERIFY_CONTAINS(ui.find("rerunDialog")->findChild<QPlainTextEdit*>("reference")->toPlainText(),
                        "return x");
    }

    void sweepsAGridAndResumesIt() {
        Rerun ui({Way::Right, Way::Right});
        const QAbstractItemModelTester heat(ui.find<QAbstractItemView>("sweepHeatmap")->model());
        ui.fill("rerunGrid", "TILE=");
        ui.settle();
        VERIFY_CONTAINS(ui.text("rerunNotice"), "is no value for TILE");
        ui.fill("rerunGrid", "-D TILE = 0, 2, 5, PAD=0,100");
        ui.settle();
        QCOMPARE(ui.text("rerunSpread"), "6 variants, 1 at a time.");
        ui.click("rerunStart");
        QTRY_VERIFY_WITH_TIMEOUT(ui.find("cancelSweep")->isVisible(), patience);
        ui.click("cancelSweep");
        QVERIFY(ui.jobsEnd());
        ui.settle();
        VERIFY_CONTAINS(ui.text("sweepAnswer"), "yet to run");
        VERIFY_CONTAINS(ui.column("jobs", "Kernel"), "TILE=5 PAD=100|TILE=5 PAD=0|TILE=2 PAD=100");

        ui.click("resumeSweep");
        QVERIFY(ui.jobsEnd());
        ui.settle();
        VERIFY_CONTAINS(ui.text("sweepAnswer"), "TILE=2 PAD=0 is the best, at 1.19 µs");
        QCOMPARE(ui.column("sweepHeatmap", "PAD=0"), "✗ compile error|★ 1.19 µs|1.31 µs");
        QCOMPARE(ui.column("sweepChoices", "TILE"), "2|5");

        ui.start();
        ui.showRunner();
        ui.settle();
        QVERIFY(ui.find("sweepHeatmap")->isVisible());
        QCOMPARE(ui.column("sweepVariants", "Trial"), "1|2|3|4|–|–");
    }

    void runsOnSaveBesideTheLastVersion() {
        const Rerun ui({Way::Right});
        ui.fill("rerunGrid", "TILE=2");
        ui.click("rerunStart");
        QVERIFY(ui.jobsEnd());
        ui.showRunner();
        ui.click("runOnSave");
        // As editors do, by replacing the file. The second save changes nothing.
        const auto save = [&](const std::string& text) {
            std::filesystem::rename(ui.job.temp.write("draft", text), ui.job.request.folder / "kernel.cu");
        };
        const auto sound = readFile(ui.job.request.folder / "kernel.cu");
        save("kernel.cu(1): error: planted\n");
        QTRY_COMPARE_WITH_TIMEOUT(ui.column("jobs", "State").left(15), "✗ compile error", patience);
        save("kernel.cu(1): error: planted\n");
        QTest::qWait(600);
        save(sound + "\n");
        QTRY_VERIFY_WITH_TIMEOUT(ui.column("jobs", "State").startsWith("✓"), patience);
        QVERIFY(ui.jobsEnd());
        QCOMPARE(ui.column("jobs", "Job"), "3|2|1");
        ui.clickTab("jobTabs", 2);
        QCOMPARE(ui.column("jobKernels", "Registers"), "34");
        VERIFY_CONTAINS(ui.text("jobKernelNote"), "All is as in the last version");
        QVERIFY(ui.find("jobs")->isVisible());
    }

    void profilesAndSanitizesACaseOfItsTrial() {
        const Rerun ui({Way::Right, Way::Faults});
        ui.job.addTools();
        ui.find<QLineEdit>("rerunSetup")->setText(qt(ui.job.toolSetup()));
        ui.click("rerunStart");
        QVERIFY(ui.jobsEnd());
        ui.click("sanitizeCase");
        QVERIFY(ui.jobsEnd());
        VERIFY_CONTAINS(ui.column("jobMessages", "Cause"), "Invalid write <of 4 bytes>");
        QVERIFY(ui.find("jobMessages")->isVisible());

        ui.clickRow("jobs", 1);
        ui.clickRow("jobCases", 0);
        ui.click("profileCase");
        QVERIFY(ui.jobsEnd());
        const auto library = Library::open(ui.folder.path("library"));
        QCOMPARE((*library->trials().list())->trials.size(), 2U);
        QCOMPARE((*library->trials().find(1))->launches.at(0).profile, 2);
    }

    void saysWhatIsMissing() {
        const Rerun ui({Way::Right});
        ui.fill("rerunHarnessPath", "/absent/harness");
        ui.click("rerunFindDevices");
        QTRY_VERIFY_WITH_TIMEOUT(ui.text("rerunDevices").contains("Correct its path"), patience);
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
