#pragma once

#include "models/items/selection.h"

#include <QCheckBox>
#include <QLineEdit>

#include <QToolBar>
#include <QToolButton>

namespace ks {

/// The search field, and menus that write into it: its text is the whole filter.
class FilterBar : public QToolBar {
    Q_OBJECT
public:
    explicit FilterBar(Selection& selection);

    void setQuery(const QString& text) { search_->setText(text); }
    void focusSearch();

signals:
    /// Enter or Down in the search field.
    void resultsWanted();
    /// What was pasted into the search field is records, not a query.
    void recordsPasted();
    /// What is wrong with the query; empty once it is mended.
    void queryProblem(const QString& message);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Option {
        std::string value;
        QString label;
    };
    struct Facet {
        const char* key;
        QString title;
        std::optional<Option> (*optionOf)(const Group&);
        QToolButton* button = nullptr;
    };

    void addFacet(Facet facet);
    void fillMenus();
    void applyQuery();
    void showQueryInControls();
    void toggle(std::string_view key, std::string_view value, bool wanted);

    Selection& selection_;
    QLineEdit* search_;
    QCheckBox* contested_;
    std::vector<Facet> facets_;
};

} // namespace ks
