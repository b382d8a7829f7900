#pragma once

#include "models/base/axes.h"
#include "models/base/digest.h"
#include "models/base/job_facts.h"
#include "models/base/problem.h"
#include "models/base/time.h"
#include "models/trials/trial_id.h"

// One kernel, compiled and measured for each combination of some values.
namespace ks {

struct Define {
    std::string name;
    std::string value;

    /// `BLOCK=128`
    std::string text() const { return name + '=' + value; }

    friend bool operator==(const Define&, const Define&) = default;
};

using Defines = std::vector<Define>;

/// `BLOCK=128 STAGES=2`
std::string describeDefines(const Defines& defines);

inline constexpr std::size_t maxVariants = 1000;

/// Every combination of terms such as `BLOCK=128,256`, in which the last term changes fastest. No terms give
/// one variant without defines.
Result<std::vector<Defines>, std::string> variantsOf(std::span<const std::string> terms);

struct SweepVariant {
    Defines defines;
    std::optional<JobOutcome> outcome; ///< Empty until it has run.
    std::string message;
    std::optional<TrialId> trial;
    std::optional<std::string> gpu;
    std::optional<std::string> timer;
    std::vector<double> timesNs; ///< For each of the sweep's cases, or 0 where it has none. May be empty.
    std::vector<KernelResources> kernels;

    /// Whether it ended for a reason of its own, so that resuming needn't run it again.
    bool settled() const;
};

using SweepId = std::int64_t;

struct Sweep {
    SweepId id = 0; ///< The library's to set.
    Digest key;     ///< Of its files, options and variants.
    std::string operation;
    std::string solution;
    Instant startedAt;
    std::vector<Axes> cases;
    std::vector<SweepVariant> variants;

    std::size_t settledCount() const;
};

/// Which variants of a sweep are the fastest. Only those on its commonest GPU and timer take part.
class SweepChoice {
public:
    explicit SweepChoice(Sweep sweep);

    const Sweep& sweep() const { return sweep_; }
    /// Without a case, the geometric mean, which only a variant that passed them all has.
    std::optional<double> timeNs(std::size_t variant, std::optional<std::size_t> item = {}) const;
    /// The variants that have such a time, the fastest first.
    const std::vector<std::size_t>& ranking(std::optional<std::size_t> item = {}) const;
    std::optional<std::size_t> best(std::optional<std::size_t> item = {}) const;
    /// Its time divided by the best one.
    std::optional<double> overBest(std::size_t variant, std::optional<std::size_t> item = {}) const;
    /// The geometric mean if each case took its best variant.
    std::optional<double> combinedNs() const;
    /// Whether it was timed, but on another GPU or by another timer than most.
    bool isApart(std::size_t variant) const;

private:
    using Setup = std::pair<std::optional<std::string>, std::optional<std::string>>;

    Sweep sweep_;
    Setup commonest_;
    std::vector<std::vector<std::size_t>> rankings_; ///< For each case, and last for the whole.
};

} // namespace ks
