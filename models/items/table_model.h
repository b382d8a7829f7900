#pragma once

#include <QAbstractTableModel>

#include <algorithm>
#include <optional>

namespace ks {

struct Sheet;

/// What a cell means; the theme gives it a colour. The text always says the same.
enum class Tone { Normal, Muted, Good, Bad, Marked };

struct Cell {
    QString text;
    QString toolTip;  ///< Plain text. The cell's own text, if empty.
    QString copyText; ///< Likewise.
    Tone tone = Tone::Normal;
    bool strong = false;
    bool monospace = false;
    std::optional<bool> checked;
    std::optional<double> heat; ///< Tints it, from 0 for the best of a heatmap to 1 for the worst.
};

struct Heading {
    QString text;
    QString toolTip;
    bool numeric = false;
};

/// A table whose subclasses and views deal in typed cells. Only this class speaks QVariant.
class TableModel : public QAbstractTableModel {
    Q_OBJECT
public:
    using QAbstractTableModel::QAbstractTableModel;

    virtual Cell cell(int row, int column) const = 0;
    virtual Heading heading(int column) const = 0;
    /// Empty unless rows have names.
    virtual QString rowHeading(int /*row*/) const { return {}; }

    /// For exporting. Unless a subclass knows its values better, it holds the cells as text.
    virtual Sheet sheet() const;
    /// Tab-separated, with headings, for a spreadsheet.
    QString copyText(const QList<int>& rows, const QList<int>& columns) const;

    int rowCount(const QModelIndex& parent = {}) const final { return parent.isValid() ? 0 : rows(); }
    int columnCount(const QModelIndex& parent = {}) const final { return parent.isValid() ? 0 : columns(); }
    QVariant data(const QModelIndex& index, int role) const final;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const final;
    Qt::ItemFlags flags(const QModelIndex& index) const final;
    bool setData(const QModelIndex& index, const QVariant& value, int role) final;

protected:
    virtual int rows() const = 0;
    virtual int columns() const = 0;
    virtual void setChecked(int /*row*/, bool /*checked*/) {}
    void announceNewCells();
};

/// The row of `item` in `items`.
template <class Items, class Item>
std::optional<int> rowIn(const Items& items, const Item& item) {
    const auto found = std::find(items.begin(), items.end(), item);
    return found != items.end() ? std::optional(static_cast<int>(found - items.begin())) : std::nullopt;
}

} // namespace ks
