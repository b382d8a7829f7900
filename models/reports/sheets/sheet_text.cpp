#include "models/reports/sheets/sheet_text.h"

#include "models/base/delimited.h"
#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "models/reports/citations.h"
#include "models/reports/sheets/web_page.h"
#include "models/reports/tex_text.h"

#include <fmt/format.h>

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
    const auto columns = headedColumns(sheet);
    std::string text = "**" + markdownText(sheet.title) + "**\n\n";
    const auto addLine = [&](const auto& cellOf) {
        for (const auto& column : columns) {
            text.append("| ").append(cellOf(column)).append(" ");
        }
        text += "|\n";
    };
    addLine([](const SheetColumn& column) { return markdownText(column.heading); });
    addLine([](const SheetColumn& column) { return column.numeric() ? "--:" : "---"; });
    for (const auto item : sheet.items) {
        addLine([&](const SheetColumn& column) { return markdownText(column.shown(item)); });
    }
    for (const auto& paragraph : {sheet.note, creditLine(sourcesOf(sheet))}) {
        text += paragraph.empty() ? "" : '\n' + markdownText(paragraph) + '\n';
    }
    return text;
}

/// It needs booktabs alone, so a long sheet becomes several tables, a page each.
std::string asLatex(const Sheet& sheet) {
    constexpr std::size_t rowsOnAPage = 36;
    const auto columns = headedColumns(sheet);
    const auto line = [&](const auto& cellOf) {
        std::string cells;
        for (const auto& column : columns) {
            cells.append(texCell(cellOf(column))).append(&column == &columns.back() ? " \\\\\n" : " & ");
        }
        return cells;
    };
    std::string alignments;
    for (const auto& column : columns) {
        alignments += column.numeric() ? 'r' : 'l';
    }
    const auto caption = joined({sheet.title + '.', sheet.note, creditLine(sourcesOf(sheet))}, " ");
    std::string text =
        "% Needs \\usepackage{booktabs}. With graphicx too, a wide table shrinks to the line.\n";
    for (std::size_t first = 0; first == 0 || first < sheet.items.size(); first += rowsOnAPage) {
        text += fmt::format(R"({}\begin{{table}}[htbp]
\centering\small
\caption{{{}}}
\providecommand{{\resizebox}}[3]{{#3}}
\resizebox{{\ifdim\width>\linewidth\linewidth\else\width\fi}}{{!}}{{%
\begin{{tabular}}{{{}}}
\toprule
{}\midrule
)",
                            first > 0 ? "\\clearpage\n" : "",
                            texCell(first > 0 ? sheet.title + ", continued." : caption), alignments,
                            line([](const SheetColumn& column) { return column.heading; }));
        for (const auto item :
             std::span(sheet.items).subspan(first, std::min(rowsOnAPage, sheet.items.size() - first))) {
            text += line([item](const SheetColumn& column) { return column.shown(item); });
        }
        text += "\\bottomrule\n\\end{tabular}}\n\\end{table}\n";
    }
    return text;
}

std::string asHtml(const Sheet& sheet) {
    WebPage page(sheet.title);
    page.addTable(sheet);
    return page.html();
}

} // namespace

std::vector<SheetColumn> headedColumns(const Sheet& sheet) {
    return columnsWith(sheet, &SheetColumn::heading);
}

std::vector<const Source*> sourcesOf(const Sheet& sheet) {
    std::set<const Source*> sources;
    for (const auto item : sheet.items) {
        std::ranges::copy(sheet.sourcesOf(item), std::inserter(sources, sources.end()));
    }
    return {sources.begin(), sources.end()};
}

std::optional<SheetFormat> sheetFormatOf(const std::filesystem::path& path) {
    using enum SheetFormat;
    const std::map<std::string, SheetFormat> formats{
        {".csv", Csv},   {".json", Json}, {".md", Markdown}, {".markdown", Markdown},
        {".tex", Latex}, {".html", Html}, {".htm", Html}};
    const auto found = formats.find(lowered(path.extension().string()));
    return found != formats.end() ? std::optional(found->second) : std::nullopt;
}

std::string sheetText(const Sheet& sheet, SheetFormat format) {
    constexpr std::array writers{asCsv, asJson, asMarkdown, asLatex, asHtml};
    return writers.at(static_cast<std::size_t>(format))(sheet);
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
