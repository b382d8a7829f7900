#include "runner/jobs/scaffold.h"

#include "models/base/text.h"
#include "runner/jobs/identifiers.h"
#include "runner/plugin/sources.h"
#include "runner/protocol/dtypes.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

namespace ks::runner {
namespace {

struct Sources {
    std::string kernel;
    std::string reference;
};

std::optional<Fill> defaultFill(const DType* dtype) {
    // Wider integers are indexes and lengths, which arbitrary values would send out of bounds.
    if (dtype == nullptr || (dtype->isInteger() && dtype->format.width > 8)) {
        return std::nullopt;
    }
    if (dtype->isInteger()) {
        const double from = dtype->format.encoding == Encoding::Signed ? -128 : 0;
        return Fill{FillKind::Integers, {from, dtype->name == "bool" ? 2 : from + 256}};
    }
    return dtype->format.encoding == Encoding::PowerOfTwo ? Fill{FillKind::Uniform, {0.5, 2.0}} : Fill();
}

/// `fp16[m,k] fp16[n,k] fp16[m,n]`
std::string signatureOf(const JobProblem& problem) {
    std::vector<std::string> parts;
    for (const auto* list : {&problem.inputs, &problem.outputs}) {
        for (const auto& parameter : *list) {
            parts.push_back(fmt::format("{}[{}]{}", parameter.dtype,
                                        joined(parameter.shape.value_or(std::vector<std::string>()), ","),
                                        parameter.columnMajor ? "T" : ""));
        }
    }
    return joined(parts, " ");
}

/// The operations state it only in their descriptions.
double epsilonOf(const JobProblem& problem) {
    constexpr std::string_view words = "Epsilon is fixed at ";
    double epsilon = problem.operation.ends_with("_h4096") ? 1e-5 : 1e-6;
    const auto description = problem.description.value_or("");
    if (const auto at = description.find(words); at != std::string::npos) {
        std::from_chars(description.data() + at + words.size(), description.data() + description.size(),
                        epsilon);
    }
    return epsilon;
}

/// The name says what is computed, and the signature that the starter's code fits it.
std::optional<Sources> starterFor(const JobProblem& problem) {
    std::string_view name = problem.operation;
    name.remove_prefix(std::min(name.size(), name.find_first_not_of("0123456789_")));
    const auto signature = signatureOf(problem);
    if (name.starts_with("gemm_n") && signature == "fp16[m,k] fp16[n,k] fp16[m,n]") {
        return Sources{std::string(pluginSource("gemm_kernel.cu")),
                       std::string(pluginSource("gemm_reference.cu"))};
    }
    const bool fused = name.starts_with("fused_add_rmsnorm_h");
    const std::string rows = "bf16[batch_size,hidden_size]";
    if (!(fused || name.starts_with("rmsnorm_h")) ||
        signature != joined({rows, fused ? rows : "", "bf16[hidden_size]", rows}, " ")) {
        return std::nullopt;
    }
    auto epsilon = fmt::format("{}", epsilonOf(problem));
    epsilon += parseInteger(epsilon) ? ".0" : "";
    const auto adapted = [&](const char* file) {
        return replaced(
            replaced(pluginSource(file), "epsilon = 1e-6F", fmt::format("epsilon = {}F", epsilon)),
            "addsResidual = false", fmt::format("addsResidual = {}", fused));
    };
    return Sources{adapted("rmsnorm_kernel.cu"), adapted("rmsnorm_reference.cu")};
}

/// A variable for each argument and axis. The prefixes keep them clear of keywords and macros.
std::string declarationsOf(const JobProblem& problem) {
    std::string text;
    NamePool names;
    const auto declare = [&](std::string_view type, const std::string& name, const std::string& value,
                             const std::string& remark) {
        text += fmt::format("    [[maybe_unused]] {} {} = {};{}\n", type, names.take(name), value,
                            remark.empty() ? "" : " // " + remark);
    };
    std::set<std::string> axes;
    const auto declareTensor = [&](const Parameter& tensor, bool isInput, int index) {
        const DType* dtype = dtypeNamed(tensor.dtype);
        const auto* constness = isInput ? "const " : "";
        declare(fmt::format("{}auto*", constness), (isInput ? "in_" : "out_") + harmless(tensor.name),
                fmt::format("static_cast<{}{}*>(call->{}[{}]->data)", constness,
                            dtype != nullptr ? dtype->cudaType : "void", isInput ? "inputs" : "outputs",
                            index),
                harmless(fmt::format("{} [{}]", tensor.dtype, joined(*tensor.shape, ", ")), " [],+-*/%()"));
        axes.insert(tensor.shape->begin(), tensor.shape->end());
    };

    int tensors = 0;
    int scalars = 0;
    for (const auto& input : problem.inputs) {
        if (input.shape) {
            declareTensor(input, true, tensors++);
            continue;
        }
        const DType* dtype = dtypeNamed(input.dtype);
        const bool whole = dtype != nullptr && dtype->isInteger();
        declare(whole ? "const int64_t" : "const double", "in_" + harmless(input.name),
                fmt::format("call->scalars[{}]->{}", scalars++, whole ? "integer" : "real"), "");
    }
    tensors = 0;
    for (const auto& output : problem.outputs) {
        declareTensor(output, false, tensors++);
    }
    for (const auto& axis : axes) {
        if (!parseInteger(axis) && harmless(axis) == axis) {
            declare("const int64_t", "axis_" + axis, fmt::format("ks_axis(call, \"{}\")", axis), "");
        }
    }
    return text;
}

Sources blanksFor(const JobProblem& problem) {
    constexpr std::string_view onHost = R"(// Return 0 to be given device memory and the stream instead.
int ks_runs_on_host(const ks_call*) {
    return 1;
}

)";
    // What comes from the problem is in lower case, so it can't hold a placeholder.
    const auto form =
        replaced(replaced(pluginSource("blank.cu"), "OPERATION", harmless(problem.operation, " -")),
                 "    // DECLARATIONS\n", declarationsOf(problem));
    const auto filled = [&](std::string_view role, std::string_view functions, std::string_view task) {
        return replaced(replaced(replaced(form, "ROLE", role), "// FUNCTIONS\n", functions), "TASK", task);
    };
    return {filled("kernel", "", "launch your kernels on `stream`"),
            filled("reference", onHost, "compute the outputs in the plainest way")};
}

} // namespace

std::vector<JobFile> scaffoldFiles(JobProblem problem) {
    for (auto& input : problem.inputs) {
        if (input.shape && !input.fill) {
            input.fill = defaultFill(dtypeNamed(input.dtype));
        }
    }
    const auto starter = starterFor(problem);
    const Sources sources = starter ? *starter : blanksFor(problem);
    return {{problemFile, problemText(problem)},
            {kernelFile, sources.kernel},
            {referenceFile, sources.reference},
            {pluginHeader, std::string(pluginSource(pluginHeader))}};
}

} // namespace ks::runner
