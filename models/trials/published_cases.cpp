#include "models/trials/published_cases.h"

#include "models/base/text.h"
#include "models/trials/suite_link.h"
#include "models/trials/tools.h"

#include <algorithm>
#include <map>

namespace ks {
namespace {

std::string textOf(const Parameters& stated, std::string_view name) {
    const Parameter* found = parameterNamed(stated, name);
    return found != nullptr ? lowered(found->valueText()) : "";
}

Parameters byUuid(const Parameters& stated, const KnownOperation& operation) {
    const auto start = textOf(stated, parameters::workload);
    const auto found = std::ranges::find_if(operation.cases, [&](const Workload* one) {
        return one->uuidStart != 0 && fmt::format("{:08x}", one->uuidStart) == start;
    });
    return found != operation.cases.end()
               ? parametersOf(variableAxes((*found)->cases.front(), operation.definitionOf(**found)))
               : stated;
}

/// For each of the catalog's axes, what Liger's scripts call it. The first that a case has counts.
const std::map<std::string_view, std::vector<std::string_view>> ligerNames{
    {"batch", {"B", "bsz", "batch_size", "M"}},
    {"channels", {"C"}},
    {"experts", {"E"}},
    {"features", {"V"}},
    {"ffn", {"ffn_local"}},
    {"heads", {"num_heads"}},
    {"heads_in", {"C_in"}},
    {"heads_out", {"C_out"}},
    {"hidden", {"H", "N", "D", "hidden_size"}},
    {"intermediate", {"intermediate_size", "intermediate_dim"}},
    {"kernel", {"kernel_size"}},
    {"kv_heads", {"num_kv_heads"}},
    {"q_heads", {"num_q_heads"}},
    {"rows", {"M"}},
    {"seq", {"T", "S", "L", "seq_len"}},
    {"tokens", {"BT", "B * T", "T"}},
    {"vocab", {"V", "vocab_size"}},
};

Parameters byLigerNames(const Parameters& stated, const KnownOperation& operation) {
    if (operation.cases.empty()) {
        return stated;
    }
    Axes numbers;
    for (const auto& parameter : stated) {
        if (const auto number = parameter.wholeNumber()) {
            numbers.push_back({lowered(parameter.name), *number});
        }
    }
    const Workload& example = *operation.cases.front();
    Parameters renamed;
    for (const auto& axis : variableAxes(example.cases.front(), operation.definitionOf(example))) {
        auto value = valueOfAxis(numbers, axis.name);
        if (const auto names = ligerNames.find(axis.name); names != ligerNames.end()) {
            for (const auto name : names->second) {
                value = value ? value : evaluateAxes(lowered(name), numbers);
            }
        }
        if (!value) {
            return stated;
        }
        renamed.push_back({axis.name, *value});
    }
    return renamed;
}

} // namespace

Parameters inCatalogTerms(const TrialHead& trial, const Parameters& stated, const KnownOperation& operation) {
    return trial.harness == tools::starterKit ? byUuid(stated, operation)
           : trial.harness == tools::liger    ? byLigerNames(stated, operation)
                                              : stated;
}

bool ranAlike(const TrialHead& trial, const Parameters& stated, const Group& group) {
    if (trial.harness != tools::liger) {
        return true;
    }
    auto dtype = replaced(textOf(stated, "dtype"), "torch.", "");
    dtype = replaced(replaced(dtype, "bfloat", "bf"), "float", "fp");
    return group.protocol != nullptr &&
           lowered(group.protocol->variant.value_or("")) == textOf(stated, parameters::pass) + " pass" &&
           contains(group.workload->signature.dtypes, dtype);
}

const KnownOperation* kernelBenchProblem(const TrialHead& trial, const Parameters& stated,
                                         const Snapshot& snapshot) {
    const auto level = kernelBenchLevelOf(trial);
    if (!level) {
        return nullptr;
    }
    const auto start = fmt::format("kernelbench-l{}-{}-", *level, textOf(stated, parameters::problem));
    const auto& all = snapshot.operations();
    const auto found =
        std::ranges::find_if(all, [&](const auto& one) { return one.first.starts_with(start); });
    return found != all.end() ? &found->second : nullptr;
}

} // namespace ks
