#pragma once

#include "views/frame/saved_searches.h"
#include "views/frame/search_field.h"
#include "views/pages/page.h"

#include <QCheckBox>
#include <QToolBar>
#include <QToolButton>

#include <map>

namespace ks {

/// The search field, and menus that write into it: its text is the whole filter.
class FilterBar : public QToolBar {
    Q_OBJECT
public:
    FilterBar(Selection& selection, LibrarySession& library, QWidget* window);

    void setSubject(Subject subject);

    SearchField& field() const { return *search_; }
    /// It takes the search field's place while trials are listed.
    QLineEdit& trialField() const { return *trials_; }
    QAction* saveSearchAction() const { return saved_->saveAction(); }

    void setQuery(const QString& text) { search_->setText(text); }
    void focusSearch();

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
    /// Each value of a facet, with its label and its count of groups.
    using Options = std::map<std::string, std::pair<QString, std::int64_t>>;

    void countOptions();
    void fillMenus(std::vector<Options> all);

    void showQueryInControls();
    void toggle(std::string_view key, std::string_view value, bool wanted);

    Selection& selection_;
    SearchField* search_;
    QLineEdit* trials_;
    QWidget* rankBy_;
    SavedSearches* saved_;
    QCheckBox* contested_;
    std::vector<Facet> facets_;
    LatestJob counting_;
};

} // namespace ks
