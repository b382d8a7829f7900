#pragma once

#include "models/items/json_tree_model.h"

#include <QButtonGroup>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QStackedWidget>
#include <QTreeView>

namespace ks {

/// One manifest as a folding tree, as highlighted text or as the bytes that are hashed, with search.
class JsonViewer : public QWidget {
    Q_OBJECT
public:
    JsonViewer();

    /// With no JSON, shows `absence` instead.
    void setDocument(const std::string& json, const std::string& hashedBytes, const QString& absence);

signals:
    void copyWanted(const QString& text);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    enum Form { Tree, Text, Bytes };
    enum class Search { FromStart, Next, Previous };

    void showForm();
    void find(Search search);
    bool findInTree(Search search);
    bool findInText(Search search);

    QButtonGroup* forms_ = nullptr;
    QLineEdit* find_;
    QLabel* note_;
    QStackedWidget* pages_;
    JsonTreeModel* model_;
    QTreeView* tree_;
    QPlainTextEdit* text_;
    QString indented_;
    QString hashedBytes_;
    QString absence_;
};

} // namespace ks
