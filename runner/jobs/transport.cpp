#include "runner/jobs/transport.h"

#include "models/base/text.h"
#include "runner/jobs/own_harness.h"
#include "runner/jobs/scripts.h"
#include "runner/protocol/events.h"

#include <fmt/format.h>

#include <deque>

namespace ks::runner {
namespace {

constexpr int sshFailure = 255;
std::size_t mebibytesAllowed(const Errand& errand) {
    return errand.bringsProfile ? 512 : 64;
}

/// What the scripts' markers and the carrier's complaints tell of a run.
struct Trail {
    bool started = false;
    bool setupFailed = false;
    bool srunMissing = false;
    bool containerEnded = false;
    std::optional<std::int64_t> status;
    /// Slurm signals a job's processes one by one, so the work may seem to end by itself first.
    std::optional<std::string> slurmsNotice;
    std::deque<std::string> complaints; ///< The last few.

    void mark(std::string_view marker) {
        started = started || marker == "started";
        setupFailed = setupFailed || marker == "setup";
        srunMissing = srunMissing || marker == "missing srun";
        containerEnded = containerEnded || marker == "container ended";
        status = marker.starts_with("exit ") ? parseInteger(marker.substr(5)) : status;
    }

    void complain(std::string_view line) {
        complaints.emplace_back(trimmed(line.substr(0, 300)));
        const bool announces = contains(line, "*** ") && contains(line, "CANCELLED AT");
        if (announces || (!slurmsNotice && line.starts_with("srun: Job step aborted"))) {
            slurmsNotice = complaints.back();
        }
        if (complaints.size() > 3) {
            complaints.pop_front();
        }
    }

    std::string with(const std::string& message) const {
        return joined({message, joined({complaints.begin(), complaints.end()}, " ")}, ": ");
    }
};

Verdict verdictOnTrail(const Target& target, const Trail& trail, const Ending& ending) {
    if (trail.setupFailed) {
        return {Outcome::BadInput, trail.with("The set-up command failed on " + target.label())};
    }
    if (trail.srunMissing) {
        return {
            Outcome::ToolMissing,
            fmt::format("Slurm's srun was not found on {}. Name a login node of the cluster as the SSH host",
                        target.sshHost.empty() ? "this machine" : target.sshHost)};
    }
    if (trail.containerEnded && !trail.slurmsNotice) {
        return trail.started
                   ? Verdict{Outcome::Crashed, trail.with("The container ended before the job did")}
                   : Verdict{Outcome::ToolMissing, trail.with("The container did not start the job")};
    }
    if (!target.sshHost.empty() && (ending.how == Ending::How::Signalled || ending.code == sshFailure)) {
        if (trail.started) {
            return {Outcome::Unreachable,
                    trail.with(fmt::format("The connection to {} was lost", target.sshHost))};
        }
        const auto cause = trail.with(fmt::format("ssh could not reach {}", target.sshHost));
        const bool needsTheUser = contains(cause, "Host key") || contains(cause, "Permission denied");
        return {Outcome::Unreachable,
                cause + (needsTheUser
                             ? " Make sure that ssh reaches it from a terminal without asking anything"
                             : "")};
    }
    if (target.slurm) {
        const auto cause = trail.slurmsNotice ? "Slurm ended the job: " + *trail.slurmsNotice
                                              : trail.with(trail.started ? "Slurm ended the job"
                                                                         : "Slurm did not start the job");
        return {contains(cause, "TIME LIMIT") ? Outcome::TimedOut : Outcome::Unreachable, cause};
    }
    return {Outcome::Crashed,
            trail.with(fmt::format("The job's script on {} {}", target.label(), ending.described()))};
}

Result<int, Verdict> runOnce(const Target& target, const std::vector<JobFile>& files, const Errand& errand) {
    Trail trail;
    const auto onLine = [&](Channel channel, std::string_view line) {
        if (channel == Channel::Output && line.starts_with(markerStart)) {
            trail.mark(line.substr(markerStart.size()));
            errand.onMarker(line.substr(markerStart.size()));
        } else if (!trimmed(line).empty()) {
            if (channel == Channel::Errors) {
                trail.complain(line);
            }
            errand.onLine(channel, line);
        }
    };
    const auto carrier = carrierOf(target);
    // Killing ssh closes the far end's lifeline too, so a dead connection needs no long wait.
    const Ending ending = runProcess(
        {carrier}, {.onLine = onLine,
                    .stopped = errand.stopped,
                    .timeLimit = errand.timeLimit,
                    .waiting = [&] { return (target.slurm || !target.container.empty()) && !trail.started; },
                    .outputLimit = mebibytesAllowed(errand) << 20U,
                    .input = scriptFor(target, files, errand.work),
                    .lifeline = std::chrono::seconds(target.sshHost.empty() ? 40 : 10),
                    .lastInput = [&] { return trail.started ? "" : "\n"; }});
    switch (ending.how) {
    case Ending::How::Stopped:
        return Verdict{Outcome::Cancelled, "Cancelled"};
    case Ending::How::TimedOut:
        return Verdict{Outcome::TimedOut, fmt::format("The job was still running after {} s, and was ended",
                                                      errand.timeLimit.count())};
    case Ending::How::Flooded:
        return Verdict{Outcome::Crashed,
                       fmt::format("The job was ended for a flood of output: more than {} MiB",
                                   mebibytesAllowed(errand))};
    case Ending::How::NotStarted:
        return Verdict{Outcome::ToolMissing,
                       fmt::format("{} {}{}", carrier.front(), ending.described(),
                                   target.sshHost.empty() ? "" : ". Install OpenSSH's client")};
    default:
        break;
    }
    if (trail.status && !trail.setupFailed && !(target.slurm && trail.slurmsNotice)) {
        return static_cast<int>(*trail.status);
    }
    return verdictOnTrail(target, trail, ending);
}

} // namespace

Result<int, Verdict> runOn(const Target& target, const std::vector<JobFile>& files, const Errand& errand) {
    if (const auto fault = target.fault()) {
        return Verdict{Outcome::BadInput, *fault};
    }
    if (!errand.seeksNative) {
        return runOnce(target, files, errand);
    }
    // A queue is not waited in twice, and a container may keep nothing. Any other host is asked first.
    bool sends = target.slurm || !target.container.empty();
    const bool travels = target.harnessPath.empty() && (sends || !target.sshHost.empty());
    const auto own = travels ? OwnHarness::find() : std::nullopt;
    const auto installed = findHarness(target, HarnessKind::Native);
    Errand seeking = errand;
    seeking.work =
        fmt::format("findNative() {{ {}; }}\n{}", own ? own->search(installed) : installed, errand.work);
    seeking.onMarker = [&](std::string_view marker) {
        sends = sends || marker == OwnHarness::wanted;
        errand.onMarker(marker);
    };
    if (!own || !sends) {
        auto status = runOnce(target, files, seeking);
        if (!own || !sends || !status) {
            return status;
        }
    }
    auto carried = files;
    carried.push_back(own->file());
    return runOnce(target, carried, seeking);
}

std::string missingHarness(const Target& target, HarnessKind kind, std::string_view unfit) {
    const bool native = kind == HarnessKind::Native;
    const auto& chosen = native ? target.harnessPath : target.solExecBenchPath;
    if (native && !unfit.empty()) {
        return fmt::format(
            "This machine's harness doesn't start on {} ({}). packaging/build-harness builds one for any "
            "x86-64 host. On another kind of host, run it there with KERNELSCOPE_TOOLS=system",
            target.label(), unfit);
    }
    const auto* remedy =
        !native ? "Install it from github.com/NVIDIA/SOL-ExecBench, and give its path"
        : !chosen.empty()
            ? "Correct its path, or leave that out"
            : "Install the package kernelscope-harness on this machine, or run packaging/build-harness here";
    return fmt::format("{} was not found on {}. {}", chosen.empty() ? programOf(kind) : chosen,
                       target.label(), remedy);
}

Survey survey(const Target& target, const std::function<bool()>& stopped) {
    Survey found;
    const auto onLine = [&](Channel, std::string_view line) {
        const auto event = parseEvent(line);
        if (const auto* list = event && *event ? std::get_if<DeviceList>(&**event) : nullptr) {
            found.gpus = *list;
        }
    };
    const auto onMarker = [&](std::string_view marker) {
        found.hasNative = found.hasNative || marker == "native";
        found.hasSolExecBench = found.hasSolExecBench || marker == "sol";
        if (marker.starts_with(OwnHarness::unfit)) {
            found.unfit = marker.substr(OwnHarness::unfit.size());
        }
        if (const auto reading = marker.starts_with("gpu ") ? parseSmiLine(marker.substr(4)) : std::nullopt) {
            found.gpus.devices.push_back(reading->device);
        }
    };
    const auto work = fmt::format(
        "{} && mark sol\nfindNative && mark native && \"$program\" devices && exit\ngpus | sed 's/^/{}gpu /'",
        findHarness(target, HarnessKind::SolExecBench), markerStart);
    const auto status = runOn(target, {},
                              {.work = work,
                               .timeLimit = std::chrono::seconds(120),
                               .stopped = stopped,
                               .onLine = onLine,
                               .onMarker = onMarker,
                               .seeksNative = true});
    found.reached = static_cast<bool>(status);
    if (!status) {
        found.gpus = {.reason = status.error().message};
    } else if (found.gpus.devices.empty() && !found.gpus.reason) {
        found.gpus.reason =
            fmt::format("nvidia-smi is missing or shows no GPU on {}. Install NVIDIA's driver, or "
                        "run on another machine through SSH or Slurm",
                        target.label());
    }
    return found;
}

} // namespace ks::runner
