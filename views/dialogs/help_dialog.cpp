#include "views/dialogs/help_dialog.h"

#include "views/common/theme.h"
#include "views/common/translated.h"
#include "views/common/widgets.h"
#include "views/dialogs/dialog_parts.h"

#include <QMenu>
#include <QTabWidget>
#include <QTextBrowser>

namespace ks {
namespace {

using Rows = QList<std::pair<QString, QString>>;

QString paragraph(const QString& text) {
    return "<p>" + text.toHtmlEscaped() + "</p>";
}

QString section(const QString& title, const Rows& rows) {
    QString html;
    for (const auto& [term, meaning] : rows) {
        html += QString(R"(<tr><td class="term" width="27%">%1</td><td width="73%">%2</td></tr>)")
                    .arg(term.toHtmlEscaped(), meaning.toHtmlEscaped());
    }
    return html.isEmpty() ? html
                          : "<h4>" + title.toHtmlEscaped() + R"(</h4><table width="100%" cellspacing="0">)" +
                                html + "</table>";
}

/// An icon's text is the item's without its &.
QString nameOf(const QAction& action) {
    return QAction(action.text()).iconText().remove(u'…');
}

Rows shortcutsIn(const QMenu& menu, const QString& above = {}) {
    Rows rows;
    for (const auto* action : menu.actions()) {
        const auto name = above + nameOf(*action);
        if (const auto* inner = action->menu()) {
            rows << shortcutsIn(*inner, name + ": ");
        } else if (!action->shortcut().isEmpty()) {
            rows.emplace_back(action->shortcut().toString(QKeySequence::NativeText), name);
        }
    }
    return rows;
}

/// Those that work only while one widget has the keyboard.
Rows localShortcuts(const QWidget& window) {
    Rows rows;
    for (const auto* widget : window.findChildren<QWidget*>()) {
        for (const auto* action : widget->actions()) {
            if (!action->shortcut().isEmpty() && action->shortcutContext() != Qt::WindowShortcut) {
                rows.emplace_back(action->shortcut().toString(QKeySequence::NativeText),
                                  widget->accessibleName() + ": " + nameOf(*action));
            }
        }
    }
    return rows;
}

QString keyboard(const QMenuBar& menus) {
    auto html = section(
        tr("Within a pane"),
        Rows{{tr("Tab, Shift+Tab"), tr("The next control, the previous")},
             {tr("Enter, Esc"), tr("In the search: go to the results, clear it")},
             {tr("Ctrl+Space"), tr("In the search: suggest keys or values")},
             {tr("Enter, Space"), tr("In the ranking: compare with #1, tick the run")},
             {tr("Ctrl+C"), tr("In a table: copy the selected rows with their headings")},
             {tr("Arrows, +, −, 0"), tr("In a chart: step through the runs, zoom in, zoom out, reset")}} +
            localShortcuts(*menus.window()));
    for (const auto* title : menus.actions()) {
        html += title->menu() != nullptr ? section(title->iconText(), shortcutsIn(*title->menu())) : "";
    }
    return html;
}

QString solScore() {
    return paragraph(
               tr("SOL stands for speed of light: the least time in which the GPU could do a case, given "
                  "its arithmetic and its memory. NVIDIA's SOL-ExecBench scores a time by where it lies "
                  "between that bound and a scoring baseline.")) +
           "<h4 align=center>" + tr("score = 1 / (1 + (time − bound) / (baseline − bound))") + "</h4>" +
           section(
               tr("Reading a score"),
               {{"1",
                 tr("At the bound. Bounds are estimates: a time below one is flagged, and keeps its rank")},
                {"0.5", tr("As fast as the baseline. A score is not a percentage of peak")},
                {tr("Towards 0"), tr("Ever slower than the baseline")},
                {tr("An example"), tr("With a bound of 10 µs and a baseline of 30 µs, 15 µs scores 0.8")}}) +
           section(
               tr("An entry has many cases"),
               {{tr("Its SOL score"), tr("The arithmetic mean of the cases' scores")},
                {tr("Its latency"), tr("The geometric mean of their times. Neither figure follows from the "
                                       "other, so #1 by latency and #1 by score can differ")},
                {tr("Faster than the baseline"), tr("The published speed-up over the scoring baseline. One "
                                                    "below 1 is turned round, and reads “slower”")}}) +
           paragraph(
               tr("Published scores are shown unchanged, and runs of other sources have none. A trial of "
                  "yours is scored only if every case passed, on the GPU that the bounds are for."));
}

QString words() {
    return section(
               tr("Published results"),
               {{tr("Catalog"), tr("KernelIndex's export of all its records")},
                {tr("Run"), tr("One published measurement of one kernel")},
                {tr("Case, suite"),
                 tr("One size of an operation's inputs; several that are measured together")},
                {tr("Stack"), tr("The version of the harness that measured a run")},
                {tr("Group"), tr("Runs that share workload, protocol, environment and metric. Only these are "
                                 "ranked against each other")},
                {tr("Contested"), tr("Two or more authors rank in the group")},
                {tr("Partial, \"3 known\""), tr("The library holds only some of that leaderboard's entries")},
                {tr("Source-native, strict"), tr("Measured by its source's own rules; or by a KernelIndex "
                                                 "protocol, where overlapping 95% intervals tie")},
                {tr("Pareto front"), tr("The runs that no other beats by both latency and score")},
                {tr("Margin"), tr("How far behind #1 the best run of another author is")},
                {tr("Opening"), tr("A group's record, seen as something to beat")}}) +
           section(
               tr("Trust"),
               {{tr("Manifest"), tr("The JSON that describes a run, or one of its parts")},
                {tr("Digest"), tr("A manifest's SHA-256. It shows that a record is unchanged, not that its "
                                  "measurement is true")},
                {tr("Evidence"), tr("Reported; reproducible, with source code and samples or logs; verified, "
                                    "if KernelIndex reran it; replicated, if two others did")}}) +
           section(
               tr("Your own"),
               {{tr("Library"), tr("The one file that keeps your imports, trials and notes")},
                {tr("Trace"), tr("What a harness writes of one case")},
                {tr("Trial"), tr("Your traces of one solution, or one rerun. It never has an official rank")},
                {tr("Floor"),
                 tr("Our estimate of the least time that a case's bytes and FLOPs need at the GPU's peaks")},
                {tr("Room"),
                 tr("At most by how much a time could be divided, going by the bound and the floor")},
                {tr("To gain"), tr("What the trial's SOL score would gain with a case at its bound, or at "
                                   "its floor where that is higher")},
                {tr("Projected rank"), tr("Where a complete trial would stand among a group's runs")},
                {tr("Calibration"), tr("A factor on your times, as the leaderboard locks its GPU's clock and "
                                       "yours may run faster")}});
}

} // namespace

void showHelp(QWidget* parent, const QMenuBar& menus, HelpTopic topic) {
    auto* dialog = new QDialog(parent);
    auto* layout =
        dialogLayout(dialog, "helpDialog", tr("Help"),
                     tr("Ctrl+Tab goes to the next topic. For a ten-minute start, read docs/tutorial.md. It "
                        "is with the rest of the manual, in the archive or in /usr/share/doc/kernelscope."));
    auto* tabs = named(new QTabWidget, "helpTopics", tr("Topics"));
    tabs->tabBar()->setAccessibleName(tabs->accessibleName());
    const auto addTopic = [tabs](const char* name, const QString& title, const QString& html) {
        auto* view = named(new QTextBrowser, name, title);
        view->document()->setDocumentMargin(12);
        view->document()->setDefaultStyleSheet(
            QString("h4 { font-weight: 500; margin-top: 14px; margin-bottom: 3px; } "
                    "td { padding: 2px 6px 2px 0; } .term { color: %1; }")
                .arg(Theme::colors().muted.name()));
        view->setHtml(html);
        tabs->addTab(view, title);
    };
    addTopic("helpKeyboard", tr("Keyboard"), keyboard(menus));
    addTopic("helpSolScore", tr("The SOL score"), solScore());
    addTopic("helpWords", tr("Words"), words());
    tabs->setCurrentIndex(static_cast<int>(topic));
    layout->addWidget(tabs, 1);
    addButtons(dialog, {}, nullptr, tr("Close"));
    dialog->resize(680, std::min(620, parent->height()));
    tabs->currentWidget()->setFocus();
    dialog->open();
}

} // namespace ks
