#include "models/items/json_tree_model.h"

#include "models/base/canonical_json.h"
#include "models/base/delimited.h"
#include "models/session/qt_text.h"

#include <algorithm>

namespace ks {
namespace {

bool isContainer(const JsonValue& value) {
    return value.type == JsonType::Array || value.type == JsonType::Object;
}

/// A list of plain values, such as a shape, reads best on one row.
bool unfolds(const JsonValue& value) {
    return value.childCount > 0 &&
           (value.type == JsonType::Object || std::ranges::any_of(value.children(), isContainer));
}

} // namespace

void JsonTreeModel::setDocument(const JsonValue* root) {
    beginResetModel();
    nodes_ = {Node()};
    if (root != nullptr) {
        addChildren(0, *root);
    }
    endResetModel();
}

void JsonTreeModel::addChildren(std::size_t parent, const JsonValue& value) {
    int row = 0;
    for (const auto& child : value.children()) {
        const auto key = value.type == JsonType::Array ? QString::number(row) : shown(child.key);
        const auto text = unfolds(child) ? ""
                                         : shown(child.type == JsonType::String ? std::string(child.text)
                                                                                : canonicalJson(child));
        const std::size_t at = nodes_.size();
        nodes_.push_back({key, text, nodes_[parent].path + '/' + key, parent, row++});
        nodes_[parent].children.push_back(at);
        if (unfolds(child)) {
            addChildren(at, child);
        }
    }
}

QModelIndex JsonTreeModel::find(const QString& text, const QModelIndex& from, bool backwards) const {
    const std::size_t count = nodes_.size();
    for (std::size_t step = 1; step <= count; ++step) {
        const std::size_t at = (from.internalId() + (backwards ? count - step : step)) % count;
        const Node& node = nodes_[at];
        if (at != 0 && (node.key.contains(text, Qt::CaseInsensitive) ||
                        node.value.contains(text, Qt::CaseInsensitive))) {
            return createIndex(node.row, Key, at);
        }
    }
    return {};
}

QString JsonTreeModel::copyText(const QModelIndexList& rows) const {
    QString text = tr("Field") + '\t' + tr("Value") + '\n';
    for (const auto& row : rows) {
        text += toQt(tsvText(nodeAt(row).path.toStdString()) + '\t' +
                     tsvText(nodeAt(row).value.toStdString()) + '\n');
    }
    return text;
}

QModelIndex JsonTreeModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent)
               ? createIndex(row, column, nodeAt(parent).children[static_cast<std::size_t>(row)])
               : QModelIndex();
}

QModelIndex JsonTreeModel::parent(const QModelIndex& child) const {
    const std::size_t at = nodeAt(child).parent;
    return at != 0 ? createIndex(nodes_[at].row, Key, at) : QModelIndex();
}

int JsonTreeModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 ? 0 : static_cast<int>(nodeAt(parent).children.size());
}

QVariant JsonTreeModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
        return {};
    }
    const Node& node = nodeAt(index);
    if (role == Qt::ToolTipRole) {
        return toolTipOf(index.column() == Key ? node.path : node.value);
    }
    return index.column() == Key ? node.key : node.value;
}

QVariant JsonTreeModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) {
        return {};
    }
    return section == Key ? tr("Field") : tr("Value");
}

} // namespace ks
