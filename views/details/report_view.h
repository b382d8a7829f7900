#pragma once

#include "models/reports/run_report.h"

#include <QTextBrowser>

namespace ks {

/// A run's report as selectable text, with links to its manifest and to its operation's other groups.
class ReportView : public QTextBrowser {
    Q_OBJECT
public:
    ReportView();

    /// `siblings` are the groups of the run's operation.
    void setReport(const Run& run, std::span<const ReportSection> sections,
                   std::span<const Group* const> siblings);

    /// A report that is of no kernel run, and so leads nowhere.
    void setSections(std::span<const ReportSection> sections);

signals:
    void copyWanted(const QString& text);
    void manifestWanted();
    void problemWanted();
    void codeWanted();
    void noteWanted();
    void issueWanted();
    void noteEditWanted(const QString& id);
    void noteDeletionWanted(const QString& id);
    /// The first run of the group that was clicked.
    void groupWanted(const ks::Digest& run);

protected:
    QMimeData* createMimeDataFromSelection() const override;

private:
    QString valueHtml(const ReportRow& row);
    QString sectionHtml(const ReportSection& section);
    void present(const QString& html);
    void follow(const QUrl& link);

    QMap<QString, QString> wholeDigests_; ///< By their shortened form.
};

} // namespace ks
