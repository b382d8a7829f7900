#pragma once

#include "runner/jobs/job_run.h"
#include "tests/runner/scripted/scripted_stream.h"
#include "tests/support/fixtures.h"

namespace ks::test {

/// Of a right case: its 23rd to 72nd calls are timed, after 11 checks, 10 warm-ups and one to find its
/// launches.
inline constexpr double toyMedianNs = 1047.5;

/// What a toy kernel that hangs says of itself.
struct Hang {
    int process = 0;
    int child = 0;
    std::filesystem::path folder;

    static std::optional<Hang> in(std::string_view line);
    /// Waits for both processes and the job's temporary folder to go.
    bool leavesNothing() const;
};

struct Ran : runner::JobReport {
    std::string log;
    std::optional<Hang> hang;

    runner::Outcome outcome() const { return verdict.value().outcome; }
    const std::string& message() const { return verdict.value().message; }
};

/// Throws if it can't be planned. It is cancelled once `cancel` holds.
Ran run(const runner::JobRequest& request, const std::function<bool(const Ran&)>& cancel = {});

/// A job folder with a case for each way, and a scripted harness to run it.
class ToyJob {
public:
    explicit ToyJob(const std::vector<Way>& ways);

    /// Leaves one right case, which is that of the fixtures' workload.
    void usePublishedCase() const;

    /// Stand-ins for ncu, and for a compute-sanitizer that reports a call that fails.
    void addTools() const;
    /// A set-up under which a job finds those and no real ones.
    std::string toolSetup() const;

    TempFolder temp;
    runner::JobRequest request;
};

/// The path of a scripted harness whose nvcc is this command, which builds "$3" from "$1".
std::string scriptedHarness(const TempFolder& folder, const std::string& compile);
/// Returns its path.
std::string writeScript(const TempFolder& folder, const std::string& name, const std::string& body);
/// For up to a minute.
bool eventually(const std::function<bool()>& condition);

} // namespace ks::test
