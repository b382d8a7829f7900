#pragma once

#include "models/catalog/snapshot.h"
#include "models/trials/trial_set.h"

namespace ks {

class OperationIndex;

enum class LinkBasis : std::uint8_t {
    Name, ///< Its own, in any letter case.
    Choice,
    SimilarName,
    Cases,
};

/// What is published of a trial's operation, and which of its cases are the suite's. It doesn't depend on any
/// time, so all trials of the same cases on one GPU share it. It points into a snapshot.
struct SuiteLink {
    GpuId gpu;
    const KnownOperation* operation = nullptr;
    LinkBasis basis = LinkBasis::Name;
    /// The other operations that fit. If several fit equally, all are here, and the user must choose.
    std::vector<const KnownOperation*> alternatives;
    std::string problemName; ///< The operation's, or else the trial's own word for it.
    std::string problemKey;  ///< The same for all trials of one problem.
    const Workload* suite = nullptr;
    const BoardProblem* problem = nullptr; ///< Even if its bounds are of another GPU.
    bool boundsHold = false;
    /// The suite's groups on the trial's GPU that have a #1: the newest stack first.
    std::vector<const Group*> groups;
    /// For each case of the suite, the place of the trial's.
    std::vector<std::optional<std::uint32_t>> cases;
    /// The trial's cases that only run one of those again, under another uuid: each one's place, then that
    /// one's.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> repeats;
    bool hasTwins = false; ///< Two of its cases have the same parameters.

    /// GPU MODE's seeds leave no doubt of the problem, so there is no choice to make.
    bool identified = false;

    bool guessed() const { return basis == LinkBasis::SimilarName || basis == LinkBasis::Cases; }
};

SuiteLink linkToSuite(const ListedTrial& trial, const OperationIndex& index);

/// With its form factor, where that counts: the catalog has an H100 PCIe as an H100 of that form.
std::string gpuRunOn(const Group& group);
bool ranOn(const Group& group, std::string_view gpu);

/// Whether a case is that case of a workload. Parameters that the operation doesn't know, such as
/// `num_warps`, are left out, as long as the rest name every axis that varies.
bool isCaseOf(const Parameters& stated, const Axes& published, const Operation* definition);

/// Without the operation's constants, and the axes that follow from others.
Axes variableAxes(Axes axes, const Operation* definition);

} // namespace ks
