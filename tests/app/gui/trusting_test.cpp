#include "models/base/text.h"
#include "models/library/note_store.h"
#include "models/library/setting_store.h"
#include "tests/app/gui/window_driver.h"
#include "tests/programs/program.h"
#include "tests/support/board_fixtures.h"

#include <sys/resource.h>

#include <csignal>
#include <deque>

using namespace ks;
using namespace ks::test;

namespace {

// Markup, an entity, a mnemonic, Qt's placeholder and an escape; and how all that must look.
const std::string hostile = "<b>Hx</b>&amp;%1\x1b";
const QString harmless = "<b>Hx</b>&amp;%1\\u001b";

/// Reads every text that the window holds, as its widget would show it.
class Proofreader {
public:
    void readAll() {
        for (const auto* widget : QApplication::allWidgets()) {
            place_ = QString("%1 %2").arg(widget->metaObject()->className(), widget->objectName());
            read(guessed(widget->toolTip()));
            read(widget->windowTitle());
            for (const auto* action : widget->actions()) {
                read(withoutMnemonics(action->text()));
            }
            readContent(widget);
        }
    }

    QStringList faults;
    QSet<QString> places; ///< That showed the hostile text.

private:
    static QString guessed(const QString& text) {
        return Qt::mightBeRichText(text) ? QTextDocumentFragment::fromHtml(text).toPlainText() : text;
    }
    static QString withoutMnemonics(QString text) { return text.replace(QRegularExpression("&(.)"), "\\1"); }

    void readContent(const QWidget* widget) {
        if (const auto* label = qobject_cast<const QLabel*>(widget)) {
            read(label->textFormat() == Qt::PlainText ? label->text() : guessed(label->text()));
        } else if (const auto* button = qobject_cast<const QAbstractButton*>(widget)) {
            read(withoutMnemonics(button->text()));
        } else if (const auto* box = qobject_cast<const QComboBox*>(widget)) {
            readModel(*box->model());
        } else if (const auto* view = qobject_cast<const QAbstractItemView*>(widget); view && view->model()) {
            readModel(*view->model());
        } else if (const auto* chart = qobject_cast<const QGraphicsView*>(widget)) {
            for (auto* item : chart->items()) {
                const auto* text = qgraphicsitem_cast<QGraphicsTextItem*>(item);
                read(text != nullptr ? text->toPlainText() : guessed(item->toolTip()));
            }
        } else if (widget->property("readOnly").toBool()) {
            read(widget->property("plainText").toString());
        }
    }

    void readModel(const QAbstractItemModel& model, const QModelIndex& parent = {}) {
        for (int column = 0; column < model.columnCount(parent); ++column) {
            read(model.headerData(column, Qt::Horizontal).toString());
            read(guessed(model.headerData(column, Qt::Horizontal, Qt::ToolTipRole).toString()));
            for (int row = 0; row < model.rowCount(parent); ++row) {
                const auto index = model.index(row, column, parent);
                read(index.data().toString());
                read(guessed(index.data(Qt::ToolTipRole).toString()));
                if (model.hasChildren(index)) {
                    readModel(model, index);
                }
            }
        }
    }

    /// A text may be cut short, but not altered.
    void read(const QString& text) {
        for (qsizetype at = 0; (at = text.indexOf("Hx", at, Qt::CaseInsensitive)) >= 0; ++at) {
            places << place_;
            const auto part =
                text.mid(at - 3, harmless.size()).section(QRegularExpression("…|\\.\\.\\."), 0, 0);
            const bool isSlug = text.left(at).endsWith("-b-");
            if (at < 3 || (!harmless.startsWith(part, Qt::CaseInsensitive) && !isSlug)) {
                faults << place_ + ": " + text.mid(std::max<qsizetype>(0, at - 20), 60);
            }
        }
    }

    QString place_;
};

/// While one exists, this process can write to no file.
class FullDisk {
public:
    FullDisk() {
        getrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, SIG_IGN);
        const rlimit none{0, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &none);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk() { setrlimit(RLIMIT_FSIZE, &before_); }

private:
    rlimit before_{};
};

void dismissDialog(const WindowDriver& app) {
    auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
    QVERIFY(dialog != nullptr);
    dialog->reject();
    app.settle();
}

} // namespace

class TrustingTest : public QObject {
    Q_OBJECT

private slots:
    void helpListsEveryShortcutAndNoneIsTakenTwice() {
        const WindowDriver app;
        app.press("F1");
        const auto listed = app.text("helpKeyboard");
        VERIFY_CONTAINS(listed, "Ctrl+8\nRank by: SOL score");
        VERIFY_CONTAINS(listed, "\nF2\n");
        QSet<QKeySequence> taken;
        for (const auto* action : app.window().findChildren<QAction*>()) {
            if (const auto keys = action->shortcut(); !keys.isEmpty()) {
                VERIFY_CONTAINS(listed, '\n' + keys.toString() + '\n');
                QVERIFY2(!taken.contains(keys), qPrintable(keys.toString()));
                if (action->shortcutContext() == Qt::WindowShortcut) {
                    taken << keys;
                }
            }
        }
        QVERIFY(taken.size() > 30);
        app.press("Ctrl+Tab");
        VERIFY_CONTAINS(app.text("helpSolScore"), "not a percentage of peak");
        app.press("Esc");
        app.choose("explainWords");
        VERIFY_CONTAINS(app.text("helpWords"), "Contested");
    }

    void textStaysTextInEveryPane() {
        WindowDriver app;
        const Entry first{
            .author = hostile, .score = 0.7, .operation = hostile, .stack = hostile, .gpu = hostile};
        Entry second = first;
        second.author += " too";
        second.latencyNs = 2000;
        Entry larger = first;
        larger.rows = 128;
        const auto text = Json(hostile).dump();
        auto catalog = exportOf({first, second, larger});
        for (const auto* plain : {"\"Toy Board\"", "\"The Toy Board makers\"", "\"CC0-1.0\""}) {
            catalog = replaced(catalog, plain, text);
        }
        auto failed = trace(64, 1, {{"status", "RUNTIME_ERROR"}, {"log", hostile}, {"performance", nullptr}});
        failed["solution"] = failed["definition"] = failed["evaluation"]["environment"]["hardware"] = hostile;
        // The slash makes a folder and a file of the name.
        app.folder.write("in/" + hostile, catalog + "{\"kind\": " + text + "}\n" + failed.dump() + '\n' +
                                              tracesOf(hostile) + problemReply().dump() + '\n' +
                                              entriesReply({{1, hostile}}));
        {
            auto library = Library::open(app.folder.path("library"));
            QVERIFY(library->notes().save({.run = first.digest(), .text = hostile, .author = hostile}));
            QVERIFY(library->settings().saveSearch({hostile, "sol>0"}));
        }
        app.start({.files = {QString::fromStdString(app.folder.path("in"))}});
        app.start({.files = {QString::fromStdString(app.folder.path("in"))}, .run = first.id().c_str()});
        QCOMPARE(app.selected(), first.digest());

        Proofreader reader;
        const auto visitTabs = [&] {
            for (auto* tabs : app.window().findChildren<QTabBar*>()) {
                for (int tab = 0; tabs->isVisible() && tabs->objectName() != "pages" && tab < tabs->count();
                     ++tab) {
                    tabs->setCurrentIndex(tab);
                    app.settle();
                    reader.readAll();
                }
            }
        };
        for (const auto* action : {"addNote", "reportIssue", "showImports", "rerun"}) {
            app.choose(action);
            reader.readAll();
            dismissDialog(app);
        }
        for (auto* menu : app.window().findChildren<QMenu*>()) {
            emit menu->aboutToShow();
        }
        for (int page = 0; page < app.find<QTabBar>("pages")->count(); ++page) {
            app.clickTab("pages", page);
            for (auto* table : app.window().findChildren<QTableView*>()) {
                for (int row = 0; table->isVisible() && row < std::min(2, table->model()->rowCount());
                     ++row) {
                    table->setCurrentIndex(table->model()->index(row, 0));
                    app.settle();
                    reader.readAll();
                }
            }
            visitTabs();
        }
        reader.faults.removeDuplicates();
        QVERIFY2(reader.faults.isEmpty(), qPrintable(reader.faults.join('\n')));
        const auto places = QStringList(reader.places.values()).join(' ');
        for (const auto* place :
             {" groups", " ranking", " runReport", " plot", " notes", " problems", " dialogSubject"}) {
            VERIFY_CONTAINS(places, place);
        }
    }

    void aFileWhoseNameIsNotUtf8Opens() {
        WindowDriver app;
        app.start(
            {.files = {QFile::decodeName(app.folder.write("d\xE9j\xE0/vu \xFF", exportOf({{}})).c_str())}});
        QCOMPARE(app.selected(), Entry().digest());
    }

    void theWindowAndTheCommandLineWriteAtOnce() {
        const WindowDriver app;
        const Entry ant;
        app.paste(exportOf({ant}));
        std::deque<Program> programs;
        for (int round = 1; round <= 4; ++round) {
            const auto name = std::to_string(round);
            programs.emplace_back(
                app.folder.path("library"),
                Words{"import", app.folder.write(name, exportOf({{.latencyNs = 2000 + round}}))});
            programs.emplace_back(app.folder.path("library"),
                                  Words{"note", "add", ant.id(), "--kind", "regression", "--text", name});
            app.choose("addNote");
            app.fill("noteText", "from the window");
            app.click("saveNote");
            app.paste(exportOf({{.latencyNs = 3000 + round}}));
        }
        for (auto& program : programs) {
            const auto finished = program.wait();
            QVERIFY2(finished.status == 0, finished.err.c_str());
        }
        QTRY_COMPARE_WITH_TIMEOUT(app.selection().snapshot()->runs().size(), 9U, 60'000);
        QTRY_COMPARE_WITH_TIMEOUT(app.selection().notebook().notes.size(), 8U, 60'000);
        QVERIFY(!app.find("problemsDock")->isVisible());
    }

    void aNoteEditedOnBothSidesKeepsBothWordings() {
        const WindowDriver app;
        app.paste(exportOf({{}}));
        app.choose("addNote");
        app.fill("noteText", "first");
        app.click("saveNote");
        app.followLink("edit");
        app.fill("noteText", "from the window");
        const Words edit{"note", "edit", app.selection().notebook().notes.at(0).id, "--text",
                         "from a terminal"};
        QCOMPARE(Program(app.folder.path("library"), edit).wait().status, 0);
        app.click("saveNote");
        VERIFY_CONTAINS(app.text("runReport"), "from the window");
        VERIFY_CONTAINS(app.text("runReport"), "from a terminal");
    }

    void aNoteThatCannotBeSavedStaysInItsDialog() {
        const WindowDriver app;
        app.paste(exportOf({{}}));
        app.choose("addNote");
        app.fill("noteText", "worth keeping");
        {
            const FullDisk full;
            app.click("saveNote");
        }
        VERIFY_CONTAINS(app.text("noteProblem"), "free space");
        QCOMPARE(app.text("noteText"), "worth keeping");
        app.click("saveNote");
        VERIFY_CONTAINS(app.text("runReport"), "worth keeping");
    }
};

QTEST_MAIN(TrustingTest)
#include "trusting_test.moc"
