#include "models/items/table_model.h"

#include "models/base/delimited.h"
#include "models/reports/sheets/sheet.h"
#include "models/session/qt_text.h"

#include <QStringList>

namespace ks {
namespace {

int alignmentOf(const Heading& heading) {
    return int{Qt::AlignVCenter} | (heading.numeric ? Qt::AlignRight : Qt::AlignLeft);
}

} // namespace

Sheet TableModel::sheet() const {
    std::vector<int> numbers(static_cast<std::size_t>(rows()));
    std::iota(numbers.begin(), numbers.end(), 0);
    SheetOf sheet("", std::move(numbers));
    for (int column = 0; column < columns(); ++column) {
        const auto title = heading(column).text.toStdString();
        sheet.add(lowered(title), title, FieldType::Text, [this, column](int row) {
            const Cell content = cell(row, column);
            return (content.copyText.isEmpty() ? content.text : content.copyText).toStdString();
        });
    }
    return sheet.done();
}

QString TableModel::copyText(const QList<int>& rows, const QList<int>& columns) const {
    const bool rowsHaveNames = !rows.isEmpty() && !rowHeading(rows.front()).isEmpty();
    QString text;
    const auto addLine = [&](const QString& name, const auto& textOf) {
        QStringList cells = rowsHaveNames ? QStringList{name} : QStringList();
        for (const int column : columns) {
            cells << textOf(column);
        }
        for (auto& item : cells) {
            item = toQt(tsvText(item.toStdString()));
        }
        text += cells.join('\t') + '\n';
    };
    addLine({}, [&](int column) { return heading(column).text.replace('\n', ' '); });
    for (const int row : rows) {
        addLine(rowHeading(row), [&](int column) {
            const Cell content = cell(row, column);
            return content.copyText.isEmpty() ? content.text : content.copyText;
        });
    }
    return text;
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const auto content = [&] { return cell(index.row(), index.column()); };
    switch (role) {
    case Qt::DisplayRole:
        return content().text;
    case Qt::ToolTipRole:
        return toolTipOf(content().toolTip.isEmpty() ? content().text : content().toolTip);
    case Qt::TextAlignmentRole:
        return alignmentOf(heading(index.column()));
    case Qt::CheckStateRole:
        if (const auto checked = content().checked) {
            return static_cast<int>(*checked ? Qt::Checked : Qt::Unchecked);
        }
        return {};
    default:
        return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    const bool horizontal = orientation == Qt::Horizontal;
    if (section < 0 || section >= (horizontal ? columns() : rows())) {
        return {};
    }
    switch (role) {
    case Qt::DisplayRole:
        return horizontal ? heading(section).text : rowHeading(section);
    case Qt::ToolTipRole:
        return toolTipOf(horizontal ? heading(section).toolTip : rowHeading(section));
    case Qt::TextAlignmentRole:
        return alignmentOf(horizontal ? heading(section) : Heading());
    default:
        return {};
    }
}

Qt::ItemFlags TableModel::flags(const QModelIndex& index) const {
    auto flags = QAbstractTableModel::flags(index);
    return flags.setFlag(Qt::ItemIsUserCheckable,
                         index.isValid() && index.column() == 0 && cell(index.row(), 0).checked);
}

bool TableModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::CheckStateRole || !flags(index).testFlag(Qt::ItemIsUserCheckable)) {
        return false;
    }
    setChecked(index.row(), value.toInt() == Qt::Checked);
    return true;
}

void TableModel::announceNewCells() {
    if (rows() > 0) {
        emit dataChanged(index(0, 0), index(rows() - 1, columns() - 1));
    }
}

} // namespace ks
