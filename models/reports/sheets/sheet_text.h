#pragma once

#include "models/reports/sheets/sheet.h"

#include <filesystem>

// A sheet as a file. CSV and JSON have plain, unrounded numbers, and each row's attribution.
namespace ks {

enum class SheetFormat { Csv, Json, Markdown, Latex, Html };

inline constexpr std::string_view sheetExtensions = ".csv, .json, .md, .tex or .html";

/// Told from the file's extension.
std::optional<SheetFormat> sheetFormatOf(const std::filesystem::path& path);
std::string sheetText(const Sheet& sheet, SheetFormat format);

/// Those that people see.
std::vector<SheetColumn> headedColumns(const Sheet& sheet);

/// Of all its rows, each once.
std::vector<const Source*> sourcesOf(const Sheet& sheet);

/// So that it stays text.
std::string markdownText(std::string_view text);
std::string fieldJson(const FieldValue& value);
/// "Data: …, as recorded by KernelIndex.", or nothing if there is no source.
std::string creditLine(std::span<const Source* const> sources);

} // namespace ks
