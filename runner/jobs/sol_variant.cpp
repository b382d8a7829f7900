#include "runner/jobs/sol_variant.h"

#include "models/base/text.h"
#include "runner/jobs/sol_problem.h"
#include "runner/protocol/kernel_resources.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace ks::runner {
namespace {

using Json = nlohmann::ordered_json;

/// `NAME = value` or `NAME: type = value`. Returns whether there was one.
bool assign(std::string& source, const Define& define) {
    std::string result;
    bool found = false;
    for (const auto line : split(source, "\n")) {
        const auto equals = line.find('=');
        if (equals == std::string_view::npos || !line.starts_with(define.name) ||
            line.substr(equals).starts_with("==") ||
            trimmed(line.substr(0, line.find_first_of(":="))) != define.name) {
            result.append(line).append("\n");
            continue;
        }
        // Triton's kernels can read only such globals.
        const bool isConstexpr = trimmed(line.substr(equals + 1)).starts_with("tl.constexpr(");
        result += fmt::format("{}= {}\n", line.substr(0, equals),
                              isConstexpr ? "tl.constexpr(" + define.value + ")" : define.value);
        found = true;
    }
    result.pop_back();
    source = std::move(result);
    return found;
}

/// A job's files, with its solution.json open for changes. readSolSolution() has checked what is used here.
class Variant {
public:
    explicit Variant(const JobPlan& plan)
        : files_(*plan.files), json_(Json::parse(fileAt(solutionFileName)->content)) {
        for (const auto& define : plan.request.defines) {
            if (isCpp()) {
                flags("cuda_cflags").push_back("-D" + define.text());
                flags("cflags").push_back("-D" + define.text());
            } else if (!assignInSources(define)) {
                unassigned_ = define.name;
            }
        }
    }

    const std::optional<std::string>& unassigned() const { return unassigned_; }

    bool hasCuda() const {
        return isCpp() && std::ranges::any_of(json_.at("sources"), [](const Json& source) {
                   return source.at("path").get<std::string>().ends_with(".cu");
               });
    }

    void aimAtTheGpu(bool withLines) {
        Json& list = flags("cuda_cflags");
        // By itself it leaves out the "a", without which wgmma and tcgen05 don't compile.
        if (std::ranges::none_of(list.get<Words>(), [](const std::string& flag) {
                return contains(flag, "-gencode") || contains(flag, "-arch");
            })) {
            list.push_back(fmt::format("-gencode=arch=compute_{0},code=sm_{0}", architectureMark));
        }
        std::ranges::copy(resourceFlags, std::back_inserter(list));
        if (withLines) {
            list.push_back("-lineinfo");
        }
    }

    JobFile* fileAt(std::string_view path) {
        const auto found =
            std::ranges::find(files_, std::string(solutionFolder).append(path), &JobFile::path);
        return found != files_.end() ? &*found : nullptr;
    }

    const std::vector<JobFile>& files() {
        fileAt(solutionFileName)->content = json_.dump(2);
        return files_;
    }

private:
    bool isCpp() const {
        const auto entry = json_.value("/spec/entry_point"_json_pointer, "");
        return !entry.empty() && !contains(entry, ".py::");
    }

    Json& flags(const char* name) {
        Json& options = json_["spec"]["compile_options"];
        // sol-execbench's defaults, which hold only where the solution has options but not these.
        if (!options.contains("cuda_cflags")) {
            options["cuda_cflags"] = options.is_null() ? Words() : Words{"-O3", "--use_fast_math"};
        }
        return options[name];
    }

    bool assignInSources(const Define& define) {
        bool found = false;
        for (auto& source : json_["sources"]) {
            const auto path = source["path"].get<std::string>();
            JobFile* beside = fileAt(path);
            if (path.ends_with(".py")) {
                found =
                    assign(beside != nullptr ? beside->content : source["content"].get_ref<std::string&>(),
                           define) ||
                    found;
            }
        }
        return found;
    }

    std::vector<JobFile> files_;
    Json json_;
    std::optional<std::string> unassigned_;
};

} // namespace

Result<Solution> solutionOf(const JobPlan& plan) {
    Variant variant(plan);
    if (const auto& name = variant.unassigned()) {
        return Problem{.file = plan.request.solution,
                       .message = fmt::format("has no {0} to set. Give its Python a line such as {0} = 128, "
                                              "outside any function",
                                              *name)};
    }
    variant.files();
    return decodeSolution({plan.request.solution, variant.fileAt(solutionFileName)->content},
                          [&](const std::string& path) -> Result<std::string> {
                              const JobFile* file = variant.fileAt(path);
                              return file != nullptr ? Result<std::string>(file->content)
                                                     : Problem{.message = "is missing"};
                          });
}

bool compilesCuda(const JobPlan& plan) {
    return Variant(plan).hasCuda();
}

std::vector<JobFile> solFilesToCarry(const JobPlan& plan) {
    Variant variant(plan);
    if (variant.hasCuda()) {
        variant.aimAtTheGpu(plan.request.inspects());
    }
    return variant.files();
}

} // namespace ks::runner
