#include "models/reports/sheets/sheet_text.h"

#include "models/base/delimited.h"
#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/reports/citations.h"

#include <algorithm>
#include <map>
#include <set>

namespace ks {
namespace {

std::vector<SheetColumn> columnsWith(const Sheet& sheet, std::string SheetColumn::*label) {
    std::vector<SheetColumn> columns;
    std::ranges::copy_if(sheet.columns, std::back_inserter(columns),
                         [&](const SheetColumn& column) { return !(column.*label).empty(); });
    return columns;
}

std::vector<SheetColumn> dataColumns(const Sheet& sheet) {
    auto columns = columnsWith(sheet, &SheetColumn::name);
    if (sheet.run || sheet.sources) {
        columns.push_back({.name = "attribution",
                           .value = [&sheet, known = std::map<std::vector<const Source*>, FieldValue>()](
                                        std::size_t item) mutable {
                               const auto [entry, isNew] = known.try_emplace(sheet.sourcesOf(item));
                               if (isNew && !entry->first.empty()) {
                                   std::vector<std::string> credits;
                                   for (const Source* source : entry->first) {
                                       credits.push_back(attributionOf(*source));
                                   }
                                   entry->second = joined(credits, "; ");
                               }
                               return entry->second;
                           }});
    }
    return columns;
}

std::string csvCell(const FieldValue& value) {
    const auto* text = std::get_if<std::string>(&value);
    const auto cell = text != nullptr ? csvText(*text) : fieldJson(value);
    return text == nullptr && cell == "null" ? "" : cell;
}

std::string asCsv(const Sheet& sheet) {
    const auto columns = dataColumns(sheet);
    std::string text;
    const auto addLine = [&](const auto& cellOf) {
        for (const auto& column : columns) {
            text.append(cellOf(column)).append(&column == &columns.back() ? "\n" : ",");
        }
    };
    addLine([](const SheetColumn& column) { return csvText(column.name); });
    for (const auto item : sheet.items) {
        addLine([&](const SheetColumn& column) { return csvCell(column.value(item)); });
    }
    return text;
}

std::string asJson(const Sheet& sheet) {
    const auto columns = dataColumns(sheet);
    std::vector<std::string> starts;
    starts.reserve(columns.size());
    for (const auto& column : columns) {
        starts.push_back((starts.empty() ? "\n    " : ",\n    ") + jsonOf(std::string_view(column.name)) +
                         ": ");
    }
    std::string text = "[";
    for (const auto item : sheet.items) {
        text += text.size() > 1 ? ",\n  {" : "\n  {";
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const FieldValue value = columns[i].value(item);
            text.append(starts[i]).append(columns[i].type == FieldType::Json ? std::get<std::string>(value)
                                                                             : fieldJson(value));
        }
        text += "\n  }";
        if (item == sheet.items.front()) {
            text.reserve(std::min<std::size_t>(text.size() + 128, 2048) *
                         sheet.items.size()); // Rows are much alike, and growing copies them all.
        }
    }
    text += sheet.items.empty() ? "]\n" : "\n]\n";
    return text;
}

std::string asMarkdown(const Sheet& sheet) {
    const auto columns = columnsWith(sheet, &SheetColumn::heading);
    std::string text = "**" + markdownText(sheet.title) + "**\n\n";
    const auto addLine = [&](const auto& cellOf) {
        for (const auto& column : columns) {
            text.append("| ").append(cellOf(column)).append(" ");
        }
        text += "|\n";
    };
    addLine([](const SheetColumn& column) { return markdownText(column.heading); });
    addLine([](const SheetColumn& column) { return column.numeric() ? "--:" : "---"; });
    std::set<const Source*> sources;
    for (const auto item : sheet.items) {
        addLine([&](const SheetColumn& column) { return markdownText(column.shown(item)); });
        std::ranges::copy(sheet.sourcesOf(item), std::inserter(sources, sources.end()));
    }
    for (const auto& paragraph : {sheet.note, creditLine(std::vector(sources.begin(), sources.end()))}) {
        text += paragraph.empty() ? "" : '\n' + markdownText(paragraph) + '\n';
    }
    return text;
}

} // namespace

std::optional<SheetFormat> sheetFormatOf(const std::filesystem::path& path) {
    const auto extension = lowered(path.extension().string());
    if (extension == ".md" || extension == ".markdown") {
        return SheetFormat::Markdown;
    }
    return extension == ".csv"    ? SheetFormat::Csv
           : extension == ".json" ? std::optional(SheetFormat::Json)
                                  : std::nullopt;
}

std::string sheetText(const Sheet& sheet, SheetFormat format) {
    return format == SheetFormat::Csv    ? asCsv(sheet)
           : format == SheetFormat::Json ? asJson(sheet)
                                         : asMarkdown(sheet);
}

std::string markdownText(std::string_view text) {
    std::string escaped;
    for (const char c : printable(text)) {
        escaped.append(contains("\\`*_[]<>|~&#!$", {&c, 1}) ? "\\" : "").push_back(c);
    }
    return escaped;
}

std::string fieldJson(const FieldValue& value) {
    return std::visit(
        []<class T>(const T& held) -> std::string {
            if constexpr (std::is_same_v<T, std::monostate>) {
                return "null";
            } else {
                return jsonOf(held);
            }
        },
        value);
}

std::string creditLine(std::span<const Source* const> sources) {
    std::set<std::string> credits;
    bool published = false;
    for (const Source* source : sources) {
        credits.insert(attributionOf(*source));
        published = published || source->slug != fictionalSource;
    }
    return credits.empty() ? ""
                           : "Data: " + joined({credits.begin(), credits.end()}, "; ") +
                                 (published ? ". Published records are from KernelIndex." : ".");
}

} // namespace ks
