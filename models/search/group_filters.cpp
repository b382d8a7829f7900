#include "models/search/group_filters.h"

#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/catalog/openings.h"
#include "models/search/spellings.h"

#include <algorithm>
#include <unordered_set>

namespace ks {
namespace {

std::string kebabCased(std::string_view text) {
    return replaced(replaced(replaced(lowered(text), "_", "-"), " ", "-"), ".", "-");
}

std::vector<std::string_view> linesOf(const SharedText& text) {
    return text.empty() ? std::vector<std::string_view>() : split(text, "\n");
}

/// The workload's values, then the operation's.
Values signatureOf(const Group& group, SharedText Signature::*part) {
    Values values;
    const auto addFrom = [&](const auto* record) {
        const auto lines = linesOf(record != nullptr ? record->signature.*part : SharedText());
        values.insert(values.end(), lines.begin(), lines.end());
    };
    addFrom(group.workload);
    addFrom(group.definition);
    return values;
}

Values mapped(Values values, std::string (*convert)(std::string_view)) {
    for (auto& value : values) {
        value = convert(value);
    }
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
}

template <class Test>
Filter anyOf(Values (*values)(const Group&), const Test& test) {
    return {[values, test](const Group& group) { return std::ranges::any_of(values(group), test); }};
}

Filter equalTo(Values (*values)(const Group&), const std::string& wanted) {
    return anyOf(values, [wanted](const std::string& value) { return value == wanted; });
}

/// Whether the test holds for any case, with the operation's constant and derived axes.
template <class Test>
bool inAnyCase(const Group& group, Test test) {
    const Operation* operation = group.definition;
    return group.workload != nullptr &&
           std::ranges::any_of(group.workload->cases.all(), [&](const Axes& axes) {
               return operation != nullptr
                          ? test(completedAxes(axes, operation->constants, operation->derived))
                          : test(axes);
           });
}

/// A suite lists no tensors, so their shapes follow from the operation's and from each case's axes.
bool hasShape(const Group& group, const std::string& shape) {
    if (group.workload != nullptr &&
        std::ranges::count(linesOf(group.workload->signature.shapes), shape) > 0) {
        return true;
    }
    if (group.workload == nullptr || group.definition == nullptr ||
        !group.workload->signature.shapes.empty()) {
        return false;
    }
    const auto wanted = split(shape, ",");
    std::vector<std::vector<std::string_view>> candidates;
    for (const auto symbolic : linesOf(group.definition->signature.shapes)) {
        if (auto sizes = split(symbolic, ","); sizes.size() == wanted.size()) {
            candidates.push_back(std::move(sizes));
        }
    }
    return !candidates.empty() && inAnyCase(group, [&](const Axes& axes) {
        return std::ranges::any_of(candidates, [&](const auto& sizes) {
            return std::ranges::equal(sizes, wanted, [&](std::string_view size, std::string_view number) {
                return evaluateAxes(size, axes) == parseInteger(number);
            });
        });
    });
}

std::string_view withoutV(std::string_view version) {
    return version.substr(version.starts_with('v') ? 1 : 0);
}

} // namespace

Values modelsOf(const Group& group) {
    constexpr std::string_view prefix = "model:";
    Values models;
    if (group.operationListing != nullptr) {
        for (const auto& tag : group.operationListing->tags) {
            if (tag.starts_with(prefix)) {
                models.push_back(tag.substr(prefix.size()));
            }
        }
    }
    return models;
}

Values dtypesOf(const Group& group) {
    return mapped(signatureOf(group, &Signature::dtypes), usualDtype);
}

Values layoutsOf(const Group& group) {
    return mapped(signatureOf(group, &Signature::layouts), usualLayout);
}

Values architecturesOf(const Group& group) {
    if (group.environment == nullptr) {
        return {};
    }
    const auto stated = usualArchitecture(lowered(group.environment->architecture));
    return {stated == "unknown"
                ? std::string(architectureOf(lowered(group.environment->product)).value_or(stated))
                : stated};
}

Values cudaVersionsOf(const Group& group) {
    return group.environment != nullptr && group.environment->cudaToolkit
               ? Values{*group.environment->cudaToolkit}
               : Values();
}

std::set<std::string> axisNames(const Snapshot& snapshot) {
    std::set<std::string> names;
    const auto addAll = [&](const auto& axes) {
        for (const auto& axis : axes) {
            names.insert(axis.name);
        }
    };
    for (const auto& operation : snapshot.records().operations) {
        addAll(operation.constants);
        addAll(operation.derived);
    }
    std::unordered_set<std::string_view> lists;
    for (const auto& workload : snapshot.records().workloads) {
        if (!workload.cases.names.empty() && lists.insert(workload.cases.names).second) {
            for (const auto name : split(workload.cases.names, ",")) {
                names.emplace(name);
            }
        }
    }
    return names;
}

MadeFilter byFamily(const Ask& ask) {
    return anyOf(familiesOf, [wanted = kebabCased(ask.value)](const std::string& family) {
        return kebabCased(family) == wanted;
    });
}

MadeFilter byVariant(const Ask& ask) {
    std::unordered_set<const Protocol*> protocols;
    for (const auto& protocol : ask.scope.snapshot.records().protocols) {
        if (protocol.variant && hasWords(lowered(*protocol.variant), ask.value)) {
            protocols.insert(&protocol);
        }
    }
    return Filter{[protocols](const Group& group) { return protocols.contains(group.protocol); }};
}

MadeFilter byLevel(const Ask& ask) {
    const auto level = levelCalled(ask.value);
    if (!level) {
        return std::string("L1, L2, Quant or FlashInfer-Bench");
    }
    return Filter{[level, &snapshot = ask.scope.snapshot](const Group& group) {
        const auto name = group.boardName();
        return name && levelOf(snapshot, *name) == level;
    }};
}

MadeFilter byModel(const Ask& ask) {
    return anyOf(modelsOf, [start = kebabCased(ask.value)](const std::string& model) {
        return kebabCased(model).starts_with(start);
    });
}

MadeFilter byDtype(const Ask& ask) {
    const auto wanted = usualDtype(ask.value);
    const auto isWanted = [wanted](std::string_view dtype) { return isOfDtype(usualDtype(dtype), wanted); };
    const auto hasIt = [&](const auto& record) {
        return std::ranges::any_of(linesOf(record.signature.dtypes), isWanted);
    };
    const Records& records = ask.scope.snapshot.records();
    if (!isKnownDtype(wanted) &&
        (!std::ranges::any_of(wanted, isDigit) || (std::ranges::none_of(records.operations, hasIt) &&
                                                   std::ranges::none_of(records.workloads, hasIt)))) {
        return std::string("a dtype such as bf16, fp8 or int32");
    }
    return anyOf(dtypesOf, isWanted);
}

MadeFilter byShape(const Ask& ask) {
    const auto shape = usualShape(ask.value);
    if (!shape) {
        return std::string("sizes such as [2048,4096] or 2048x4096");
    }
    return Filter{[shape](const Group& group) { return hasShape(group, *shape); }};
}

MadeFilter byLayout(const Ask& ask) {
    return equalTo(layoutsOf, usualLayout(ask.value));
}

MadeFilter byAxis(const std::string& axis, const Ask& ask) {
    const auto bound = parseInteger(ask.value);
    if (!bound) {
        return std::string("a whole number");
    }
    return Filter{[axis, bound, relation = ask.relation](const Group& group) {
        return inAnyCase(group, [&](const Axes& axes) {
            const auto value = valueOfAxis(axes, axis);
            return value && holds(*value, relation, *bound);
        });
    }};
}

MadeFilter byGpu(const Ask& ask) {
    std::unordered_set<const Environment*> environments;
    for (const auto& environment : ask.scope.snapshot.records().environments) {
        if (hasWords(lowered(environment.product), ask.value)) {
            environments.insert(&environment);
        }
    }
    return Filter{[environments](const Group& group) { return environments.contains(group.environment); }};
}

MadeFilter byArchitecture(const Ask& ask) {
    return equalTo(architecturesOf, usualArchitecture(ask.value));
}

MadeFilter byCuda(const Ask& ask) {
    const auto major = withoutV(ask.value).substr(0, withoutV(ask.value).find('.'));
    if (!parseInteger(major)) {
        return std::string("a major version such as 13");
    }
    return anyOf(cudaVersionsOf, [start = std::string(major) + '.'](const std::string& version) {
        return (version + '.').starts_with(start);
    });
}

MadeFilter byStack(const Ask& ask) {
    return Filter{[wanted = std::string(withoutV(ask.value))](const Group& group) {
        return withoutV(lowered(stackOf(group).value_or(""))) == wanted;
    }};
}

MadeFilter byGroupKey(const Ask& ask) {
    return Filter{[digits = ask.value.substr(ask.value.find(':') + 1)](const Group& group) {
        return group.hash.startsWith(digits);
    }};
}

MadeFilter byMargin(const Ask& ask) {
    const std::string_view text = ask.value;
    const auto bound = parseNumber(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)));
    if (!bound) {
        return std::string("a percentage such as 1%");
    }
    return Filter{[bound, relation = ask.relation](const Group& group) {
        const auto margin = marginPercent(group, RankBy::Latency);
        return margin && holds(*margin, relation, *bound);
    }};
}

} // namespace ks
