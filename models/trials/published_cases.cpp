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

/// Operations go by their titles, and Liger's RMSNorm has the same as KernelBench's.
std::string_view slugOf(const OperationListing* listing) {
    return listing != nullptr && listing->slug ? std::string_view(*listing->slug) : "";
}

std::string kernelBenchSlug(const TrialHead& trial, const Parameters& stated) {
    return fmt::format("kernelbench-l{}-{}-", kernelBenchLevelOf(trial).value_or(0),
                       textOf(stated, parameters::problem));
}

bool hasLigerAxes(const Parameters& stated, const Group& group) {
    const Axes numbers = axesAmong(stated);
    return std::ranges::all_of(
        variableAxes(group.workload->cases.front(), group.definition), [&](const AxisValue& axis) {
            auto value = valueOfAxis(numbers, axis.name);
            if (const auto names = ligerNames.find(axis.name); names != ligerNames.end()) {
                for (const auto name : names->second) {
                    value = value ? value : evaluateAxes(lowered(name), numbers);
                }
            }
            return value == axis.value;
        });
}

bool isLigerGroup(const TrialHead& trial, const Parameters& stated, const Group& group) {
    const auto dtype =
        replaced(replaced(replaced(textOf(stated, "dtype"), "torch.", ""), "bfloat", "bf"), "float", "fp");
    return (trial.chosenOperation || slugOf(group.operationListing) == trial.operation) &&
           group.protocol != nullptr &&
           lowered(group.protocol->variant.value_or("")) == textOf(stated, parameters::pass) + " pass" &&
           contains(group.workload->signature.dtypes, dtype) && hasLigerAxes(stated, group);
}

} // namespace

const KnownOperation* operationOfCase(const TrialHead& trial, const Parameters& stated, const SuiteLink& link,
                                      const Snapshot& snapshot) {
    if (trial.harness != tools::kernelBench) {
        // The operation of the trial's own name has its single cases, even where the link is to a suite.
        const KnownOperation* named = snapshot.operationNamed(trial.statedOperation());
        return named != nullptr ? named : link.operation;
    }
    const auto start = kernelBenchSlug(trial, stated);
    for (const auto& [name, operation] : snapshot.operations()) {
        if (std::ranges::any_of(operation.listings, [&](const OperationListing* one) {
                return slugOf(one).starts_with(start);
            })) {
            return &operation;
        }
    }
    return nullptr;
}

Parameters withAxes(const TrialHead& trial, const Parameters& stated, const KnownOperation& operation) {
    if (trial.harness != tools::starterKit) {
        return stated;
    }
    const auto start = textOf(stated, parameters::workload);
    const auto found = std::ranges::find_if(operation.cases, [&](const Workload* one) {
        return one->uuidStart != 0 && fmt::format("{:08x}", one->uuidStart) == start;
    });
    return found != operation.cases.end()
               ? parametersOf(variableAxes((*found)->cases.front(), operation.definitionOf(**found)))
               : stated;
}

bool isGroupOfCase(const TrialHead& trial, const Parameters& stated, const Group& group) {
    return trial.harness == tools::kernelBench
               ? slugOf(group.operationListing).starts_with(kernelBenchSlug(trial, stated))
           : trial.harness == tools::liger
               ? isLigerGroup(trial, stated, group)
               : isCaseOf(stated, group.workload->cases.front(), group.definition);
}

} // namespace ks
