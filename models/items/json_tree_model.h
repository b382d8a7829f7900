#pragma once

#include "models/base/json_value.h"

#include <QAbstractItemModel>

namespace ks {

/// A JSON document as a folding tree of fields and values.
class JsonTreeModel : public QAbstractItemModel {
    Q_OBJECT
public:
    enum Column { Key, Value, ColumnCount };

    using QAbstractItemModel::QAbstractItemModel;

    /// Null empties it. Nothing of `root` is kept.
    void setDocument(const JsonValue* root);
    /// The next row, or the previous, whose key or value holds `text`, wrapping round. Invalid if none does.
    QModelIndex find(const QString& text, const QModelIndex& from, bool backwards = false) const;
    /// The rows as tab-separated paths and whole values, with headings.
    QString copyText(const QModelIndexList& rows) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    struct Node {
        QString key;
        QString value;
        QString path;
        std::size_t parent = 0;
        int row = 0;
        std::vector<std::size_t> children;
    };

    void addChildren(std::size_t parent, const JsonValue& value);
    const Node& nodeAt(const QModelIndex& index) const { return nodes_.at(index.internalId()); }

    std::vector<Node> nodes_{Node()}; ///< In document order. An index's id is its place here, and 0 the root.
};

} // namespace ks
