#pragma once

#include "models/catalog/fields.h"

#include <functional>
#include <numeric>

namespace ks {

/// For tables of columns. Files that are compiled together may repeat `using namespace`, but not `using
/// enum`.
namespace field_types {
using enum FieldType;
} // namespace field_types

struct SheetColumn {
    std::string name;    ///< In CSV and JSON, which leave out a column that has none.
    std::string heading; ///< Likewise for the window, a terminal and Markdown.
    FieldType type = FieldType::Text;
    std::string help;
    std::function<FieldValue(std::size_t item)> value;
    std::function<std::string(std::size_t item)> text; ///< Where displayText() won't do.
    /// Where some values don't compare with the rest: those sort as missing ones do.
    std::function<bool(std::size_t item)> sorts;

    std::string shown(std::size_t item) const;
    bool numeric() const;
};

/// A typed table, the same in the window, on a terminal and in every export. Cells are computed when they
/// are asked for, so whatever its rows point into must outlive it.
struct Sheet {
    std::string title;
    std::string note;      ///< How to read it.
    std::string emptyText; ///< Why it might have no rows.
    std::vector<SheetColumn> columns;
    std::vector<std::size_t> items; ///< The rows, in order.
    /// The run that a row is about, or null. Its source is credited, unless `sources` says otherwise.
    std::function<const Run*(std::size_t item)> run;
    std::function<std::vector<const Source*>(std::size_t item)> sources;

    bool emptyColumnsHidden = false;

    const Run* runOf(std::size_t item) const { return run ? run(item) : nullptr; }
    std::vector<const Source*> sourcesOf(std::size_t item) const;
    /// By its name or heading, in any letter case.
    const SheetColumn* find(std::string_view name) const;
    /// Stable, with missing values last in either direction.
    void sortBy(const SheetColumn& column, bool descending);
    /// Takes the headings from the columns that have no value. Scripts still get them, so that every file has
    /// the same fields.
    void hideEmptyColumns();
    /// Back to the order in which the rows were made.
    void unsort();
};

/// Builds a sheet, column by column, from getters of `Row`.
template <class Row>
class SheetOf {
public:
    SheetOf(std::string title, std::vector<Row> rows)
        : sheet_{std::move(title)}, rows_(std::make_shared<const std::vector<Row>>(std::move(rows))) {
        sheet_.items.resize(rows_->size());
        std::iota(sheet_.items.begin(), sheet_.items.end(), 0);
    }

    /// `get` gives anything that fieldValue() takes.
    SheetOf& add(std::string name, std::string heading, FieldType type, auto get, std::string help = {}) {
        sheet_.columns.push_back({std::move(name), std::move(heading), type, std::move(help),
                                  [rows = rows_, get = std::move(get)](std::size_t item) {
                                      return fieldValue(std::invoke(get, (*rows)[item]));
                                  }});
        return *this;
    }
    /// Gives the last column its own wording.
    SheetOf& shownAs(auto text) {
        sheet_.columns.back().text = byItem(std::move(text));
        return *this;
    }
    SheetOf& sortingOnly(auto sorts) {
        sheet_.columns.back().sorts = byItem(std::move(sorts));
        return *this;
    }
    SheetOf& about(auto run) {
        sheet_.run = byItem(std::move(run));
        return *this;
    }
    SheetOf& creditedTo(auto sources) {
        sheet_.sources = byItem(std::move(sources));
        return *this;
    }
    /// Adds ready-made columns, such as those of run_columns.h.
    SheetOf& with(const auto& addColumns) {
        addColumns(sheet_);
        return *this;
    }
    Sheet done(std::string note = {}, std::string emptyText = {}) {
        sheet_.note = std::move(note);
        sheet_.emptyText = std::move(emptyText);
        return std::move(sheet_);
    }

private:
    auto byItem(auto get) const {
        return [rows = rows_, get = std::move(get)](std::size_t item) {
            return std::invoke(get, (*rows)[item]);
        };
    }

    Sheet sheet_;
    std::shared_ptr<const std::vector<Row>> rows_;
};

} // namespace ks
