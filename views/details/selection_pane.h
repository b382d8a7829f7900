#pragma once

#include "models/session/selection.h"

#include <QBoxLayout>
#include <QWidget>

namespace ks {

/// A pane about the current run. It does its work only while it can be seen.
class SelectionPane : public QWidget {
    Q_OBJECT
public:
    SelectionPane(Selection& selection, QString emptyText);

protected:
    Selection& selection() const { return selection_; }
    /// Hidden while no run is selected.
    QVBoxLayout* content() const { return content_; }
    void refresh();

    virtual bool concerns(Selection::Change change) const = 0;
    virtual void showRun(const Run& run) = 0;

    void showEvent(QShowEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    Selection& selection_;
    QString emptyText_;
    QVBoxLayout* content_;
    bool outdated_ = true;
};

} // namespace ks
