#include "runner/jobs/sol_solution.h"

#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "runner/jobs/sol_problem.h"
#include "runner/jobs/text_files.h"
#include "runner/protocol/decoding.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace ks::runner {
namespace {

namespace fs = std::filesystem;

Result<SolSolution> readStated(const fs::path& path, const std::string& text, const JobProblem& problem) {
    SolSolution solution{.files = {{solutionFile, text}}};
    const auto decoded = decodeDocument({text, path}, [&](const Field& root) {
        solution.name = root.required("name").text();
        const Field definition = root.required("definition");
        // The data set numbers its problems; the examples that come with the harness don't.
        const auto stated = definition.text();
        if (!problem.operation.ends_with(stated) && !stated.ends_with(problem.operation)) {
            definition.fail(fmt::format("this solves {}, but the problem folder holds {}", excerpt(stated),
                                        excerpt(problem.operation)));
        }
        // A job edits these, so their types must be right.
        const Field spec = root.optional("spec");
        spec.optional("entry_point").text();
        for (const auto* list : {"cuda_cflags", "cflags"}) {
            for (const auto& flag : spec.nullable("compile_options").optional(list).items()) {
                flag.text();
            }
        }
        for (const auto& source : root.required("sources").items(1)) {
            const Field name = source.required("path");
            if (!staysInside(name.text())) {
                name.fail("must be a path inside the solution's folder");
            } else if (source.nullable("content").text().empty()) {
                const auto content = readText(path.parent_path() / name.text());
                content ? solution.files.push_back({name.text(), *content})
                        : name.fail(fmt::format("{} {}", excerpt(name.text()), content.error().message));
            }
        }
    });
    return decoded ? Result<SolSolution>(std::move(solution)) : decoded.error();
}

/// The files beside it that it includes or imports, and theirs.
void addNeighbours(const fs::path& folder, std::vector<JobFile>& sources) {
    for (std::size_t i = 0; i < sources.size(); ++i) {
        const JobFile source = sources[i];
        for (const auto line : split(source.content, "\n")) {
            const auto words = split(trimmed(line), " ");
            const bool imports = words[0] == "import" || words[0] == "from";
            if (words.size() < 2 || !(imports || (words[0] == "#include" && words[1].starts_with('"')))) {
                continue;
            }
            const auto name = imports ? replaced(words[1], ".", "/") + ".py"
                                      : (fs::path(source.path).parent_path() / replaced(words[1], "\"", ""))
                                            .lexically_normal()
                                            .string();
            if (staysInside(name) && std::ranges::count(sources, name, &JobFile::path) == 0) {
                if (const auto content = readText(folder / name)) {
                    sources.push_back({name, *content});
                }
            }
        }
    }
}

std::string languageOf(std::string_view source, bool isPython) {
    using Signs = std::array<std::pair<std::string_view, std::string_view>, 3>;
    constexpr Signs python{{{"cutlass", "cute_dsl"}, {"cuda.tile", "cutile"}, {"triton", "triton"}}};
    constexpr Signs cpp{{{"cutlass/", "cutlass"}, {"cudnn", "cudnn"}, {"cublas", "cublas"}}};
    for (const auto& [sign, language] : isPython ? python : cpp) {
        for (const auto line : split(source, "\n")) {
            if (contains(line, isPython ? "import " : "#include") && contains(line, sign)) {
                return std::string(language);
            }
        }
    }
    return isPython ? "pytorch" : "cuda_cpp";
}

/// How many parameters with no default the list that starts `text` has.
std::size_t countParameters(std::string_view text) {
    std::size_t count = 0;
    int depth = 0;
    bool named = false;
    bool optional = false;
    bool inComment = false;
    for (const char c : text) {
        inComment = c == '#' || (inComment && c != '\n');
        if (inComment) {
            continue;
        }
        depth += contains("([{", {&c, 1}) ? 1 : contains(")]}", {&c, 1}) ? -1 : 0;
        if (depth < 0 || (depth == 0 && c == ',')) {
            count += named && !optional ? 1 : 0;
            named = optional = false;
        } else {
            named = named || !contains(" \t\n/", {&c, 1});
            optional = optional || (depth == 0 && (c == '=' || c == '*'));
        }
        if (depth < 0) {
            break;
        }
    }
    return count;
}

/// Whether the function is handed its outputs, instead of returning them. Empty if there is no such function.
std::optional<bool> takesOutputs(const std::string& source, const std::string& entry, bool isPython,
                                 std::size_t inputs) {
    if (!isPython) {
        return contains(source, entry) ? std::optional(contains(source, fmt::format("void {}(", entry)))
                                       : std::nullopt;
    }
    const auto start = fmt::format("\ndef {}(", entry);
    const auto at = ("\n" + source).rfind(start);
    if (at == std::string::npos) {
        return std::nullopt;
    }
    return countParameters(std::string_view(source).substr(at + start.size() - 1)) != inputs;
}

Result<SolSolution> builtAround(const fs::path& path, const std::string& text, const std::string& entry,
                                const JobProblem& problem) {
    const auto extension = path.extension().string();
    const bool isPython = extension == ".py";
    if (!isPython && !contains(" .cu .cpp .cc .cxx ", " " + extension + " ")) {
        return Problem{.file = path, .message = "is no solution. Choose a .json, .py, .cu or .cpp file"};
    }
    const auto passesDestination = takesOutputs(text, entry, isPython, problem.inputs.size());
    if (!passesDestination) {
        return Problem{.file = path,
                       .message = fmt::format("has no function {}. Name the one to call", excerpt(entry))};
    }
    std::vector<JobFile> sources{{path.filename(), text}};
    addNeighbours(path.parent_path(), sources);
    std::vector<JsonObject> listed(sources.size());
    std::ranges::transform(sources, listed.begin(), [](const JobFile& source) {
        return JsonObject().add("path", source.path).add("content", source.content);
    });

    const auto language = languageOf(text, isPython);
    JsonObject spec;
    spec.add("languages", Words{language})
        .add("target_hardware", Words{"LOCAL"})
        .add("entry_point", fmt::format("{}::{}", path.filename().string(), entry))
        .add("destination_passing_style", *passesDestination);
    if (!isPython) {
        Words libraries{"-lcuda"};
        if (language == "cublas" || language == "cudnn") {
            libraries.push_back("-l" + language);
        }
        spec.add("compile_options", JsonObject().add("cuda_cflags", Words{"-O3"}).add("ld_flags", libraries));
    }
    const auto name = path.stem().string();
    sources.insert(sources.begin(), {solutionFile, JsonObject()
                                                       .add("name", name)
                                                       .add("definition", problem.operation)
                                                       .add("author", "local")
                                                       .add("spec", spec)
                                                       .add("sources", listed)
                                                       .text()});
    return SolSolution{name, std::move(sources)};
}

} // namespace

Result<SolSolution> readSolSolution(const fs::path& path, const std::string& entry,
                                    const JobProblem& problem) {
    const bool isStated = lowered(path.extension().string()) == ".json";
    const auto text = isStated ? readJsonText(path) : readText(path);
    if (!text) {
        return text.error();
    }
    return isStated ? readStated(path, *text, problem) : builtAround(path, *text, entry, problem);
}

} // namespace ks::runner
