#include "models/catalog/group_labels.h"

#include "models/base/text.h"
#include "models/base/two_halves.h"
#include "models/catalog/names.h"

#include <algorithm>

namespace ks {
namespace {

/// The first value that `read` finds among the group's runs.
template <class Read>
std::optional<std::string> firstOf(const Group& group, Read read) {
    for (const Run* run : group.runs) {
        if (std::optional<std::string> value = read(*run)) {
            return value;
        }
    }
    return std::nullopt;
}

std::optional<std::string> fromPages(const Group& group, std::optional<std::string> RunPage::*field) {
    return firstOf(group,
                   [&](const Run& run) { return run.page != nullptr ? run.page->*field : std::nullopt; });
}

/// Groups of one operation, or of one setup, share its texts.
class Labeller {
public:
    void label(Group& group) {
        if (group.operationListing != nullptr && group.operationListing->name) {
            name(group, *group.operationListing->name);
        } else if (group.definition != nullptr) {
            name(group, group.definition->name);
        } else {
            nameByItsRuns(group);
        }
        group.workloadLabel = group.workload == nullptr
                                  ? SharedText(fromPages(group, &RunPage::workload)
                                                   .value_or("workload " + group.record().workload->brief()))
                              : group.workload->isSuite ? group.workload->suiteLabel
                                                        : SharedText(group.workload->label());
        SharedText& setup = setups_[{group.protocol, group.environment}];
        if (setup.isNull()) {
            setup = setupLabel(group);
        }
        group.setupLabel = setup;
    }

private:
    struct Names {
        SharedText raw;
        SharedText title;
    };

    void name(Group& group, std::string_view operation) {
        Names& names = operations_[operation];
        if (names.raw.isNull()) {
            names = {operation, operationTitle(operation)};
        }
        group.operation = names.raw;
        group.title = names.title;
    }

    static void nameByItsRuns(Group& group) {
        const auto title = fromPages(group, &RunPage::operationTitle);
        const auto benchmark = firstOf(group, [](const Run& run) { return run.record->benchmark; });
        group.operation = benchmark ? benchmark : title;
        group.title =
            title.value_or(group.operation ? operationTitle(*group.operation) : "Unknown operation");
    }

    std::unordered_map<std::string_view, Names> operations_;
    std::map<std::pair<const Protocol*, const Environment*>, SharedText> setups_;
};

/// Cases can share their axes and differ in their data; only the digest tells those apart.
void distinguishWorkloads(std::vector<Group>& groups) {
    std::vector<std::tuple<std::size_t, const Workload*, Group*>> order;
    for (auto& group : groups) {
        if (const auto* workload = group.workload) {
            order.emplace_back(std::hash<Digest>()(workload->operation) ^
                                   std::hash<std::string_view>()(group.workloadLabel),
                               workload, &group);
        }
    }
    std::ranges::sort(order);
    for (auto first = order.begin(); first != order.end();) {
        const auto end = std::find_if(
            first, order.end(), [&](const auto& entry) { return std::get<0>(entry) != std::get<0>(*first); });
        const bool several = std::get<1>(*first) != std::get<1>(*(end - 1));
        for (; first != end; ++first) {
            if (const auto& [hash, workload, group] = *first; several) {
                group->workloadLabel =
                    fmt::format("{} ({})", group->workloadLabel, workload->digest.hex().substr(0, 6));
            }
        }
    }
}

/// What may tell apart two groups that read alike, in the order in which it helps a reader. The last always
/// does.
constexpr auto distinctions = std::to_array<std::string (*)(const Group&)>({
    [](const Group& group) { return group.source != nullptr ? group.source->name : ""; },
    [](const Group& group) { return group.operation.value_or(""); },
    [](const Group& group) { return group.protocol != nullptr ? group.protocol->harness : ""; },
    [](const Group& group) {
        const auto& primary = group.record().primary;
        return primary ? joined({primary->metric, primary->statistic}, " ") : "no measurement";
    },
    [](const Group& group) {
        constexpr std::size_t longest = 40;
        const auto notes = group.protocol != nullptr ? group.protocol->notes.value_or("") : "";
        return notes.size() <= longest ? notes : "";
    },
    [](const Group& group) {
        return group.environment != nullptr ? group.environment->framework.value_or("") : "";
    },
    [](const Group& group) {
        const auto toolkit = group.environment != nullptr ? group.environment->cudaToolkit : std::nullopt;
        return toolkit ? "CUDA " + *toolkit : "";
    },
    [](const Group& group) { return "key " + group.hash.brief(); },
});

/// Adds to each setup the first distinction in which the twins differ, and so on among those that still
/// agree.
void distinguish(const std::vector<Group*>& twins, std::size_t first = 0) {
    std::map<std::string, std::vector<Group*>> parts;
    for (; parts.size() < 2 && first < distinctions.size(); ++first) {
        parts.clear();
        for (Group* group : twins) {
            parts[distinctions[first](*group)].push_back(group);
        }
    }
    for (const auto& [distinction, groups] : parts) {
        for (Group* group : groups) {
            group->setupLabel = joined({group->setupLabel, distinction});
        }
        if (groups.size() > 1) {
            distinguish(groups, first);
        }
    }
}

void distinguishSetups(std::vector<Group>& groups) {
    const auto texts = [](const Group* group) {
        return std::tuple(group->title.view(), group->workloadLabel.view(), group->setupLabel.view());
    };
    // By hash first, as comparing the texts of a large library takes long.
    std::vector<std::pair<std::size_t, Group*>> order;
    order.reserve(groups.size());
    for (auto& group : groups) {
        const std::hash<std::string_view> hash;
        order.emplace_back(hash(group.title) ^ hash(group.workloadLabel) ^ hash(group.setupLabel), &group);
    }
    const auto precedes = [&](const auto& a, const auto& b) {
        return a.first != b.first ? a.first < b.first : texts(a.second) < texts(b.second);
    };
    std::ranges::sort(order, precedes);
    for (auto first = order.begin(); first != order.end();) {
        const auto end =
            std::find_if(first + 1, order.end(), [&](const auto& next) { return precedes(*first, next); });
        if (end - first > 1) {
            std::vector<Group*> twins;
            std::transform(first, end, std::back_inserter(twins),
                           [](const auto& entry) { return entry.second; });
            distinguish(twins);
        }
        first = end;
    }
}

void sortGroups(std::vector<Group>& groups) {
    std::vector<std::pair<std::string, Group*>> order(groups.size());
    inTwoHalves(groups.size(), [&](std::size_t place) {
        Group& group = groups[place];
        order[place] = {
            naturalKey(joined(
                {group.title, group.operation.value_or(""), group.setupLabel, group.workloadLabel}, "\n")),
            &group};
    });
    std::ranges::sort(order, [](const auto& a, const auto& b) {
        const auto byName = a.first <=> b.first;
        return std::is_neq(byName) ? std::is_lt(byName) : a.second->key() < b.second->key();
    });
    std::vector<Group> sorted;
    sorted.reserve(groups.size());
    for (const auto& entry : order) {
        sorted.push_back(std::move(*entry.second));
    }
    groups = std::move(sorted);
}

} // namespace

void labelAndSort(std::vector<Group>& groups) {
    Labeller labeller;
    for (auto& group : groups) {
        labeller.label(group);
    }
    distinguishWorkloads(groups);
    distinguishSetups(groups);
    sortGroups(groups);
}

} // namespace ks
