#include "runner/jobs/sol_scaffold.h"

#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "runner/jobs/identifiers.h"
#include "runner/jobs/sol_solution.h"
#include "runner/plugin/sources.h"
#include "runner/protocol/dtypes.h"

#include <fmt/format.h>

#include <algorithm>

namespace ks::runner {
namespace {

/// Python's keywords, and the names that the starters use.
constexpr std::string_view takenInPython =
    "False None True and as assert async await break class continue def del elif else except finally for "
    "from "
    "global if import in is lambda nonlocal not or pass raise return try while with yield "
    "reference run torch triton tl kernel count offsets inside BLOCK NotImplementedError";

struct Slot {
    const Parameter* parameter;
    bool isOutput;
    std::string name;

    bool isTensor() const { return parameter->shape.has_value(); }
    /// `bf16 [batch, hidden]`
    std::string form() const {
        return harmless(isTensor() ? fmt::format("{} [{}]", parameter->dtype, joined(*parameter->shape, ", "))
                                   : parameter->dtype,
                        " [],+-*/%()");
    }
};

/// An axis that varies, and where a call shows its size.
struct Size {
    std::string name;
    std::string tensor;
    std::size_t place;
};

/// The arguments and axes of a problem, under names that one language can use.
struct Signature {
    std::vector<Slot> slots;
    std::vector<Size> sizes;
    Axes constants;

    Signature(const SolProblem& read, bool isPython) {
        NamePool names(isPython ? takenInPython : "");
        const JobProblem& problem = read.problem;
        for (const auto* list : {&problem.inputs, &problem.outputs}) {
            for (const auto& parameter : *list) {
                const bool isOutput = list == &problem.outputs;
                const auto& own = read.argumentNames.at(slots.size());
                // The prefixes keep names clear of C++'s keywords and macros.
                slots.push_back({&parameter, isOutput,
                                 names.take(isPython ? own : (isOutput ? "out_" : "in_") + harmless(own))});
            }
        }
        const auto nameOfAxis = [&](const std::string& axis) {
            return names.take((isPython ? "" : "axis_") + axis);
        };
        std::set<std::string> known;
        for (const auto& axis : problem.constants) {
            known.insert(axis.name);
            constants.push_back({nameOfAxis(axis.name), axis.value});
        }
        for (const auto& slot : slots) {
            const auto shape = slot.parameter->shape.value_or(Words());
            for (std::size_t place = 0; place < shape.size(); ++place) {
                if (!parseInteger(shape[place]) && known.insert(shape[place]).second) {
                    sizes.push_back({nameOfAxis(shape[place]), slot.name, place});
                }
            }
        }
    }

    Words names(bool withOutputs) const {
        Words all;
        for (const auto& slot : slots) {
            all.push_back(withOutputs || !slot.isOutput ? slot.name : "");
        }
        return all;
    }

    /// One to a line, with their forms.
    std::string pythonParameters(bool withOutputs) const {
        std::string text;
        for (const auto& slot : slots) {
            if (withOutputs || !slot.isOutput) {
                text +=
                    fmt::format("    {},  # {}{}\n", slot.name, slot.isOutput ? "output: " : "", slot.form());
            }
        }
        return text;
    }

    /// The output over which a starter spreads its threads.
    std::string firstOutput() const { return std::ranges::find(slots, true, &Slot::isOutput)->name; }
};

/// A form of runner/plugin, with a text in place of each `@NAME@`. No harmless text can hold such a mark.
std::string filled(std::string_view form,
                   std::initializer_list<std::pair<std::string_view, std::string>> texts) {
    std::string result(pluginSource(form));
    for (const auto& [name, text] : texts) {
        result = replaced(result, fmt::format("@{}@", name), text);
    }
    return result;
}

std::string titleOf(const SolProblem& read) {
    return harmless(read.problem.operation, " -");
}

std::string tritonStarter(const SolProblem& read) {
    const Signature signature(read, true);
    std::string axes;
    for (const auto& size : signature.sizes) {
        axes += fmt::format("    {} = {}.shape[{}]\n", size.name, size.tensor, size.place);
    }
    for (const auto& axis : signature.constants) {
        axes += fmt::format("    {} = {}\n", axis.name, axis.value);
    }
    return filled("sol_triton.py.in", {{"PROBLEM", titleOf(read)},
                                       {"ARGUMENTS", joined(signature.names(true), ", ")},
                                       {"PARAMETERS", signature.pythonParameters(true)},
                                       {"AXES", axes},
                                       {"OUTPUT", signature.firstOutput()}});
}

std::string cppTypeOf(const Slot& slot) {
    const DType* dtype = dtypeNamed(slot.parameter->dtype);
    if (slot.isTensor()) {
        return fmt::format("{}{}*", slot.isOutput ? "" : "const ",
                           dtype != nullptr ? dtype->cudaType : "void");
    }
    return dtype == nullptr || !dtype->isInteger() ? "double" : dtype->name == "bool" ? "bool" : "int64_t";
}

/// Only the binding includes PyTorch's headers, which nvcc would take minutes over.
std::vector<JobFile> cudaStarter(const SolProblem& read) {
    const Signature signature(read, false);
    std::string constants;
    std::string fields;
    std::string checks;
    std::string settings;
    Words parameters;
    for (const auto& axis : signature.constants) {
        constants += fmt::format("constexpr int64_t {} = {};\n", axis.name, axis.value);
    }
    for (const auto& slot : signature.slots) {
        const auto type = cppTypeOf(slot);
        fields += fmt::format("    {} {}; // {}\n", type, slot.name, slot.form());
        parameters.push_back(fmt::format("{} {}", slot.isTensor() ? "torch::Tensor" : type, slot.name));
        checks +=
            slot.isTensor() && !slot.isOutput ? fmt::format("    {0} = {0}.contiguous();\n", slot.name) : "";
        settings += slot.isTensor()
                        ? fmt::format("    call.{0} = static_cast<{1}>({0}.data_ptr());\n", slot.name, type)
                        : fmt::format("    call.{0} = {0};\n", slot.name);
    }
    for (const auto& size : signature.sizes) {
        fields += fmt::format("    int64_t {};\n", size.name);
        settings += fmt::format("    call.{} = {}.size({});\n", size.name, size.tensor, size.place);
    }
    return {{"kernel.cu", filled("sol_kernel.cu.in", {{"PROBLEM", titleOf(read)}})},
            {"kernel.h", filled("sol_kernel.h.in", {{"CONSTANTS", constants}, {"FIELDS", fields}})},
            {"binding.cpp", filled("sol_binding.cpp.in", {{"PARAMETERS", joined(parameters, ",\n         ")},
                                                          {"CHECKS", checks},
                                                          {"SETTINGS", settings}})}};
}

std::string solutionText(const SolProblem& read, Language language, const std::string& name,
                         const std::vector<JobFile>& sources) {
    const bool isCuda = language == Language::Cuda;
    // The leaderboard's GPU, for which sol-execbench compiles sm_100a. A rerun aims at the one that it has.
    auto spec = JsonObject()
                    .add("languages", Words{isCuda ? "cuda_cpp" : std::string(nameOf(language))})
                    .add("target_hardware", Words{"B200"})
                    .add("entry_point", isCuda ? "binding.cpp::run" : "kernel.py::run")
                    .add("destination_passing_style", language != Language::PyTorch);
    if (isCuda) {
        spec.add("compile_options",
                 JsonObject().add("cuda_cflags", Words{"-O3"}).add("ld_flags", Words{"-lcuda"}));
    }
    std::vector<JsonObject> listed(sources.size());
    std::ranges::transform(sources, listed.begin(),
                           [](const JobFile& file) { return JsonObject().add("path", file.path); });
    return spacedJson(JsonObject()
                          .add("name", name)
                          .add("definition", read.problem.operation)
                          .add("author", "local")
                          .add("spec", spec)
                          .add("sources", listed)
                          .text()) +
           '\n';
}

} // namespace

std::string pyTorchStarter(const SolProblem& problem) {
    const Signature signature(problem, true);
    return filled("sol_pytorch.py.in", {{"PROBLEM", titleOf(problem)},
                                        {"PARAMETERS", signature.pythonParameters(false)},
                                        {"ARGUMENTS", joined(signature.names(false), ", ")}});
}

std::vector<JobFile> solScaffoldFiles(const SolProblem& problem, Language language, const std::string& name) {
    const JobFile reference{"reference.py", problem.reference};
    std::vector<JobFile> files;
    switch (language) {
    case Language::PyTorch:
        files = {{"kernel.py", pyTorchStarter(problem)}, reference};
        break;
    case Language::Triton:
        files = {{"kernel.py", tritonStarter(problem)}};
        break;
    case Language::Cuda:
        files = cudaStarter(problem);
        break;
    }
    files.push_back({solutionFile, solutionText(problem, language, name, files)});
    if (language != Language::PyTorch) {
        files.push_back(reference);
    }
    files.push_back({definitionFile, spacedJson(problem.definition) + '\n'});
    files.push_back({workloadFile, joined(problem.workloads, "\n") + '\n'});
    return files;
}

} // namespace ks::runner
