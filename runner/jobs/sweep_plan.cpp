#include "runner/jobs/sweep_plan.h"

#include "models/base/json_writing.h"

#include <algorithm>
#include <future>

namespace ks::runner {

Spread spreadOf(const JobRequest& request, const std::optional<DeviceList>& gpus,
                std::optional<std::int64_t> atOnce) {
    // Slurm gives each job its own GPU, and where there is none the variants only compile.
    if (request.target.slurm || (gpus && gpus->devices.empty())) {
        const auto count = atOnce.value_or(request.target.slurm ? slurmJobsAtOnce : 1);
        return {std::vector(static_cast<std::size_t>(count), request.device)};
    }
    Spread spread{{request.device}};
    const auto devices = gpus.value_or(DeviceList()).devices;
    const auto chosen = std::ranges::find(devices, request.device, &DeviceInfo::index);
    for (const auto& device : devices) {
        if (chosen != devices.end() && device.index != chosen->index && device.name == chosen->name &&
            std::ssize(spread.devices) < atOnce.value_or(mostAtOnce)) {
            spread.devices.push_back(device.index);
        }
    }
    return spread;
}

Sweep SweepPlan::blank() const {
    Sweep sweep{
        .operation = base.operation, .solution = base.solution, .startedAt = Instant::at(currentTime())};
    JobPlan plain = base;
    plain.request.device = 0;
    // A time-out may be raised to let the rest finish.
    plain.request.measuring.timeoutSeconds = plain.request.measuring.compileTimeoutSeconds = 0;
    auto identity = plain.arguments();
    const Target& target = base.request.target;
    identity.insert(identity.end(), {base.request.folder, base.sourceDigest().hex(), target.label(),
                                     target.setup, target.container});
    for (const auto& item : base.cases) {
        sweep.cases.push_back(item.axes);
    }
    for (const auto& defines : variants) {
        sweep.variants.push_back({defines});
        identity.push_back(describeDefines(defines));
    }
    sweep.key = Digest::of(jsonOf(identity));
    return sweep;
}

std::vector<JobPlan> SweepPlan::jobsLeft(const Sweep& sweep) const {
    std::vector<JobPlan> jobs;
    for (std::size_t place = 0; place < sweep.variants.size(); ++place) {
        if (!sweep.variants[place].settled()) {
            JobPlan& job = jobs.emplace_back(base);
            job.request.defines = sweep.variants[place].defines;
            job.inSweep = {sweep.id, place, spread};
        }
    }
    return jobs;
}

std::optional<std::int64_t> freeDeviceFor(const JobPlan& next, std::span<const JobPlan* const> running) {
    auto free = next.inSweep ? next.inSweep->spread.devices : std::vector{next.request.device};
    for (const JobPlan* other : running) {
        const Target& theirs = other->request.target;
        if (theirs.sshHost != next.request.target.sshHost || theirs.slurm != next.request.target.slurm) {
            continue;
        }
        const auto taken = std::ranges::find(free, other->request.device);
        if (!next.inSweep || !other->inSweep || other->inSweep->sweep != next.inSweep->sweep ||
            taken == free.end()) {
            return std::nullopt;
        }
        free.erase(taken);
    }
    return free.empty() ? std::nullopt : std::optional(free.front());
}

bool haltsItsSweep(const JobReport& report) {
    const Outcome outcome = report.verdict->outcome;
    return outcome == Outcome::ToolMissing || (!report.harness && outcome != Outcome::Cancelled);
}

void runVariants(std::vector<JobPlan> jobs,
                 const std::function<void(const JobPlan&, const JobReport&)>& onEnd,
                 const std::function<bool()>& stopped) {
    std::vector<const JobPlan*> running;
    std::vector<std::future<JobReport>> reports;
    bool halted = false;
    for (auto next = jobs.begin(); !running.empty() || (next != jobs.end() && !halted && !stopped());) {
        if (const auto device =
                next != jobs.end() && !halted && !stopped() ? freeDeviceFor(*next, running) : std::nullopt) {
            next->request.device = *device;
            running.push_back(&*next++);
            reports.push_back(std::async(std::launch::async, [&plan = *running.back(), &stopped] {
                JobReport report;
                report.end(runJob(
                    plan, [&](const Event& event) { report.add(event, plan); }, stopped));
                return report;
            }));
            continue;
        }
        const auto ended = std::ranges::find_if(reports, [](const std::future<JobReport>& report) {
            return report.wait_for(std::chrono::milliseconds(5)) == std::future_status::ready;
        });
        if (ended != reports.end()) {
            const auto plan = running.begin() + (ended - reports.begin());
            const JobReport report = ended->get();
            halted = halted || haltsItsSweep(report);
            onEnd(**plan, report);
            running.erase(plan);
            reports.erase(ended);
        }
    }
}

Outcome outcomeOf(const Sweep& sweep) {
    const auto any = [&](std::optional<Outcome> outcome) {
        return std::ranges::count(sweep.variants, outcome, &SweepVariant::outcome) > 0;
    };
    using enum JobOutcome;
    for (const Outcome unsettled : {Cancelled, ToolMissing, Unreachable, BadInput}) {
        if (any(unsettled)) {
            return unsettled;
        }
    }
    const bool compiled = any(Failed) || any(TimedOut) || any(Crashed);
    return any(std::nullopt) ? Cancelled
           : any(NoGpu)      ? NoGpu
           : any(Passed)     ? Passed
           : compiled        ? Failed
                             : CompileError;
}

} // namespace ks::runner
