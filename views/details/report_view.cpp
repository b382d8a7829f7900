#include "views/details/report_view.h"

#include "models/reports/comparison_report.h"
#include "models/session/qt_text.h"
#include "views/common/theme.h"

#include <QDesktopServices>
#include <QMimeData>
#include <QScrollBar>
#include <QTextDocumentFragment>

namespace ks {
namespace {

constexpr std::size_t maxRowsShown = 200;

constexpr QChar mayBreak(0x200B);

/// Long names may break after an underscore.
QString escaped(std::string_view text) {
    return shown(text).toHtmlEscaped().replace('_', QString("_") + mayBreak);
}

QString link(const QString& target, const QString& html) {
    return QString(R"(<a href="%1">%2</a>)").arg(target.toHtmlEscaped(), html);
}

QString heading(const QString& html) {
    return "<h4>" + html + "</h4>";
}

QString tableRow(const QString& label, const QString& value) {
    return QString(R"(<tr><td class="muted" width="36%">%1</td><td width="64%">%2</td></tr>)")
        .arg(label, value);
}

QString table(const QString& rows) {
    return rows.isEmpty() ? rows : R"(<table width="100%" cellspacing="0">)" + rows + "</table>";
}

QString note(const QString& html) {
    return html.isEmpty() ? html : R"(<p class="muted">)" + html + "</p>";
}

QString siblingsHtml(const Run& run, std::span<const Group* const> siblings) {
    QString html = heading(ReportView::tr("All results for %1").arg(escaped(run.group->title)));
    for (const Group* group : siblings) {
        const auto workload = escaped(group->workloadText());
        const auto summary = escaped(groupSummary(*group));
        html += QString(R"(<p>%1<br><span class="muted">%2</span></p>)")
                    .arg(group == run.group
                             ? summary + " " + ReportView::tr("(this group)")
                             : link("group:" + toQt(group->runs.front()->digest().text()), summary),
                         workload);
    }
    return html + note(siblings.size() > 1 ? ReportView::tr("Runs compare only within a group.") : "");
}

} // namespace

ReportView::ReportView() {
    setOpenLinks(false);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    setWordWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    document()->setDocumentMargin(12);
    connect(this, &QTextBrowser::anchorClicked, this, &ReportView::follow);
}

QString ReportView::valueHtml(const ReportRow& row) {
    const auto value = shown(row.value);
    if (row.style == ReportRow::Style::Address) {
        return link(value, value.toHtmlEscaped());
    }
    if (row.style == ReportRow::Style::Prose) {
        QStringList lines;
        for (const auto line : split(row.value, "\n")) {
            lines << escaped(line);
        }
        return lines.join("<br>") + "<br>" + link("edit:" + toQt(row.noteId), tr("edit")) + " · " +
               link("delete:" + toQt(row.noteId), tr("delete"));
    }
    if (row.style == ReportRow::Style::Text) {
        return escaped(row.value);
    }
    const auto brief = value.left(value.indexOf(':') + 13) + "…";
    wholeDigests_[brief] = value;
    return QString(R"(<span title="%1">%2</span> &nbsp;%3)")
        .arg(value.toHtmlEscaped(), brief.toHtmlEscaped(), link("copy:" + value, tr("copy")));
}

QString ReportView::sectionHtml(const ReportSection& section) {
    QString rows;
    for (const auto& row : std::span(section.rows).first(std::min(section.rows.size(), maxRowsShown))) {
        rows += tableRow(escaped(row.label), valueHtml(row));
    }
    return heading(escaped(section.title)) + table(rows) + note(escaped(section.note));
}

void ReportView::setSections(std::span<const ReportSection> sections) {
    wholeDigests_.clear();
    QString html;
    for (const auto& section : sections) {
        html += sectionHtml(section);
    }
    present(html);
}

void ReportView::setReport(const Run& run, std::span<const ReportSection> sections,
                           std::span<const Group* const> siblings) {
    wholeDigests_.clear();
    QString html;
    for (const auto& section : sections) {
        if (section.title == publicationTitle) {
            html += heading(tr("Canonical manifest")) + "<p>" +
                    link("manifest:", tr("Show the manifest and its digests")) + "</p>";
        }
        html += sectionHtml(section);
        if (&section == sections.data()) {
            html += "<p>" +
                    (run.group->operation ? link("problem:", tr("Show its problem")) + " · " : QString()) +
                    link("code:", tr("Source code")) + "</p>";
        }
        if (section.title == notesTitle && !run.fictional()) {
            html += "<p>" + link("note:", tr("Add a note")) + " · " +
                    link("issue:", tr("Report an issue with this run")) + "</p>";
        }
        html += note(section.rows.size() > maxRowsShown
                         ? tr("The Manifest pane has the other %1.").arg(section.rows.size() - maxRowsShown)
                         : "");
    }
    present(html + siblingsHtml(run, siblings));
}

void ReportView::present(const QString& html) {
    const Colors& colors = Theme::colors();
    document()->setDefaultStyleSheet(
        QString(
            "h4 { font-weight: 500; margin-top: 14px; margin-bottom: 3px; } p { margin-top: 3px; "
            "margin-bottom: 3px; }"
            "td { padding: 2px 6px 2px 0; } .muted { color: %1; } a { color: %2; text-decoration: none; }")
            .arg(colors.muted.name(), colors.accent.name()));
    // The place is kept, so that one section can be followed from run to run.
    const int place = verticalScrollBar()->value();
    // Laying out the tables is the main cost of selecting a run, so it is done once, at the end.
    document()->setLayoutEnabled(false);
    document()->setHtml(html);
    document()->setLayoutEnabled(true);
    moveCursor(QTextCursor::Start);
    verticalScrollBar()->setValue(place);
}

void ReportView::follow(const QUrl& link) {
    if (link.scheme() == "https") {
        QDesktopServices::openUrl(link);
    } else if (link.scheme() == "copy") {
        emit copyWanted(link.path());
    } else if (link.scheme() == "manifest") {
        emit manifestWanted();
    } else if (link.scheme() == "problem") {
        emit problemWanted();
    } else if (link.scheme() == "code") {
        emit codeWanted();
    } else if (link.scheme() == "note") {
        emit noteWanted();
    } else if (link.scheme() == "issue") {
        emit issueWanted();
    } else if (link.scheme() == "edit") {
        emit noteEditWanted(link.path());
    } else if (link.scheme() == "delete") {
        emit noteDeletionWanted(link.path());
    } else if (const auto digest = Digest::parse(link.path().toStdString())) {
        verticalScrollBar()->setValue(0);
        emit groupWanted(*digest);
    }
}

QMimeData* ReportView::createMimeDataFromSelection() const {
    auto text = textCursor().selection().toPlainText().remove(mayBreak);
    for (auto digest = wholeDigests_.begin(); digest != wholeDigests_.end(); ++digest) {
        text.replace(digest.key() + "  " + tr("copy"), digest.value()).replace(digest.key(), digest.value());
    }
    auto* copied = new QMimeData;
    copied->setText(text);
    return copied;
}

} // namespace ks
