#pragma once

#include "models/formats/table_question.h"

#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>

namespace ks {

/// Shows the start of a table of no known tool, with a guess at each column's meaning to confirm.
class TableDialog : public QDialog {
    Q_OBJECT
public:
    TableDialog(QWidget* parent, const TableQuestion& question, const QStringList& gpus);

signals:
    /// Without axes, tables with that heading are to be passed over in folders.
    void answered(const ks::KnownTable& table);

private:
    QWidget* makePreview(const TableQuestion& question);
    KnownTable answer() const;
    void showOutcome();

    std::vector<std::string> heading_;
    std::string key_;
    std::vector<QComboBox*> roles_;
    QComboBox* unit_;
    QComboBox* gpu_;
    QLineEdit* operation_;
    QLabel* outcome_;
    QPushButton* proceed_;
};

} // namespace ks
