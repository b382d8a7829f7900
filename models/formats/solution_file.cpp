#include "models/formats/solution_file.h"

#include "models/base/canonical_json.h"
#include "models/base/field.h"
#include "models/base/json_parser.h"
#include "models/base/text.h"
#include "models/formats/documents.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace ks {
namespace {

namespace fs = std::filesystem;

/// Copying or checking out a folder writes its files in any order.
constexpr std::chrono::minutes copyingTime{1};

std::optional<std::string> faultOf(const std::vector<SourceFile>& files) {
    std::set<fs::path> paths;
    std::size_t bytes = 0;
    for (const auto& file : files) {
        bytes += file.content.size();
        if (file.content.find('\0') != std::string::npos) {
            return excerpt(file.path) + " is not a text. If it is UTF-16, save it as UTF-8";
        }
        if (!paths.insert(fs::path(file.path).lexically_normal()).second) {
            return "two files are called " + excerpt(file.path);
        }
    }
    return bytes > maxSourceBytes ? std::optional("a trial's source holds at most 8 MiB") : std::nullopt;
}

/// Takes a member out of a parsed object.
void drop(JsonValue& object, std::string_view key) {
    object.childCount -= std::ranges::remove(object.children(), key, &JsonValue::key).size();
}

/// `newest` is raised to the last change of any file that is read.
Result<Solution> readSolution(const fs::path& path, fs::file_time_type& newest) {
    const auto read = [&](const fs::path& file) {
        std::error_code error;
        newest = std::max(newest, fs::last_write_time(file, error));
        return readBytes(file);
    };
    const auto json = read(path);
    return json ? decodeSolution({path.string(), *json},
                                 [&](const std::string& name) { return read(path.parent_path() / name); })
                : json.error();
}

/// The deepest folder that holds them all.
fs::path commonFolder(std::span<const fs::path> paths) {
    fs::path folder = paths.front().parent_path();
    for (const auto& path : paths) {
        while (!staysInside(path.lexically_relative(folder).string()) && folder.has_relative_path()) {
            folder = folder.parent_path();
        }
    }
    return folder;
}

} // namespace

Result<Solution> decodeSolution(const SourceFile& json,
                                const std::function<Result<std::string>(const std::string& path)>& read) {
    std::string text;
    try {
        const auto input = Input::text(json.path, json.content);
        const Monitor monitor;
        text = bareJson(TextLines(input, monitor).rest());
    } catch (const UnreadableInput& error) {
        return Problem{.file = json.path, .line = error.line, .message = error.what()};
    }
    JsonParser parser;
    const auto parsed = parser.parseDocument(text);
    if (!parsed) {
        return Problem{.file = json.path, .line = parsed.error().line, .message = parsed.error().message};
    }
    Findings findings;
    const Field root(*parsed, findings);
    Solution solution;
    solution.name = root.nullable("name").text();
    for (const auto& source : root.required("sources").items(1)) {
        const Field path = source.required("path");
        const auto stated = source.nullable("content").text();
        const auto content = !staysInside(path.text())
                                 ? Problem{.message = "leads out of the solution's folder"}
                             : stated.empty() ? read(path.text())
                                              : stated;
        // An empty file, such as __init__.py, has a content that is stated and empty.
        if (content || (source.nullable("content") && staysInside(path.text()))) {
            solution.files.push_back({path.text(), content ? *content : ""});
        } else if (path) {
            path.fail(excerpt(path.text()) + ' ' + content.error().message);
        }
        if (!stated.empty()) {
            drop(*source.value(), "content");
        }
    }
    const Field options = root.nullable("spec").nullable("compile_options");
    for (const auto* list : {"cuda_cflags", "cflags", "ld_flags"}) {
        for (const auto& flag : options.nullable(list).items()) {
            solution.compilerFlags.push_back(flag.text());
        }
    }
    if (!findings.errors.empty()) {
        const auto& [at, fault] = findings.errors.front();
        return Problem{.file = json.path, .line = at->line, .message = fault};
    }
    solution.files.push_back({std::string(solutionFileName), indentedJson(**parsed) + '\n'});
    if (const auto fault = faultOf(solution.files)) {
        return Problem{.file = json.path, .message = *fault};
    }
    return solution;
}

Result<KernelSource> readSource(std::span<const fs::path> paths) {
    std::vector<fs::path> whole;
    for (const auto& path : paths) {
        std::error_code error;
        whole.push_back(fs::absolute(path, error).lexically_normal());
    }
    const auto folder = whole.empty() ? fs::path() : commonFolder(whole);
    KernelSource source;
    const auto add = [&](SourceFile file) {
        if (std::ranges::count(source.files, file) == 0) {
            source.files.push_back(std::move(file));
        }
    };
    for (const auto& path : whole) {
        auto content = readBytes(path);
        if (!content) {
            return content.error();
        }
        if (lowered(path.extension().string()) != ".json" || !contains(*content, "\"sources\"")) {
            add({path.lexically_relative(folder).string(), std::move(*content)});
            continue;
        }
        auto newest = fs::file_time_type::min();
        const auto solution = readSolution(path, newest);
        if (!solution) {
            return solution.error();
        }
        std::ranges::for_each(solution->files, add);
        source.compilerFlags = solution->compilerFlags;
    }
    if (const auto fault = faultOf(source.files)) {
        return Problem{.message = *fault};
    }
    return source;
}

std::optional<std::string> addSolutionBeside(const Input& traces, std::span<TracedTrial> trials) {
    const auto* file = std::get_if<fs::path>(&traces.content);
    if (file == nullptr || trials.empty()) {
        return std::nullopt;
    }
    const auto path = file->parent_path() / solutionFileName;
    std::error_code error;
    if (!fs::is_regular_file(path, error)) {
        return std::nullopt;
    }
    auto newest = fs::file_time_type::min();
    auto solution = readSolution(path, newest);
    if (!solution) {
        return fmt::format("the {} beside it was not kept: {}", solutionFileName, solution.error().message);
    }
    Trial* latest = nullptr;
    for (auto& traced : trials) {
        Trial& trial = traced.trial;
        if ((lowered(trial.solution) == lowered(solution->name) || trial.solution == unnamedSolution ||
             solution->name.empty()) &&
            (latest == nullptr || trial.date().time >= latest->date().time)) {
            latest = &trial;
        }
    }
    if (latest == nullptr) {
        // In a folder of many results, most are of other solutions.
        return traces.discovered ? std::nullopt
                                 : std::optional(fmt::format(
                                       "the {} beside it was not kept, as it is called {} and no trace is",
                                       solutionFileName, excerpt(solution->name)));
    }
    if (newest > fs::last_write_time(*file, error) + copyingTime) {
        return fmt::format(
            "the {} beside it was not kept, as its source was edited after these traces were written. "
            "If it is what ran, attach it to the trial",
            solutionFileName);
    }
    latest->sources = std::move(solution->files);
    latest->compilerFlags = std::move(solution->compilerFlags);
    return std::nullopt;
}

void keepEachSolutionOnce(std::span<TracedTrial> trials) {
    std::map<fs::path, Trial*> latest;
    for (auto& traced : trials) {
        if (Trial* trial = &traced.trial; !trial->sources.empty() && trial->file) {
            Trial*& kept = latest[fs::path(*trial->file).parent_path()];
            if (kept == nullptr || trial->date().time >= kept->date().time) {
                std::swap(kept, trial);
            }
            if (trial != nullptr) {
                trial->sources.clear();
                trial->compilerFlags.clear();
            }
        }
    }
}

} // namespace ks
