#include "runner/jobs/scripts.h"

#include "models/base/text.h"
#include "runner/protocol/devices.h"
#include "runner/system/process.h"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <algorithm>
#include <array>

namespace ks::runner {
namespace {

// The braces make the shell read all of it before it runs any, so a script that is cut off does nothing.
// A line on standard input, before it closes, says that nothing has started on a Slurm node.
constexpr std::string_view opening = R"sh({
job=$(mktemp -d "${TMPDIR:-/tmp}/kernelscope.XXXXXXXX") || exit
work= watcher= feeder=
settle() {
    tenths=$1
    while [ "$tenths" -gt 0 ] && kill -0 "$work"; do sleep 0.1; tenths=$((tenths - 1)); done
}
finish() {
    trap '' HUP INT TERM PIPE
    kill -s KILL $watcher $feeder
    if [ -n "$work" ]; then
        if [ -e "$job/hurry" ]; then settle 5; elif [ -n "$feeder" ]; then settle 200; fi
        kill -s TERM -- "-$work" || kill -s TERM "$work"
        settle 50
        kill -s KILL -- "-$work"
    fi
    rm -rf "$job"
    wait
} 2>/dev/null
trap finish EXIT
trap 'exit 130' HUP INT TERM PIPE
mkdir "$job/files" "$job/tmp" || exit
)sh";

constexpr std::string_view running = R"sh(
setsid $shell "$job/run.sh" "$job" </dev/null 3<&- &
work=$!
exec 3<&0
(read -r line <&3 && : >"$job/hurry"; kill $$) >/dev/null 2>&1 &
watcher=$!
wait "$work"
status=$?
# ninja ends its compilers, which are in groups of their own, only if it is asked to.
! kill -s TERM -- "-$work" 2>/dev/null || sleep 1
kill -s KILL -- "-$work" 2>/dev/null
work=
)sh";

std::string unpacking(const JobFile& file) {
    constexpr std::size_t bytesPerLine = 570;
    std::string script;
    if (const auto slash = file.path.rfind('/'); slash != std::string::npos) {
        script = fmt::format("mkdir -p \"$job\"/{} &&\n", shellWord(file.path.substr(0, slash)));
    }
    script += fmt::format("base64 -d >\"$job\"/{} <<'.' || exit\n", shellWord(file.path));
    std::array<unsigned char, bytesPerLine / 3 * 4 + 1> line{};
    for (std::size_t at = 0; at < file.content.size(); at += bytesPerLine) {
        const int length =
            EVP_EncodeBlock(line.data(), reinterpret_cast<const unsigned char*>(&file.content[at]),
                            static_cast<int>(std::min(bytesPerLine, file.content.size() - at)));
        script.append(line.begin(), line.begin() + length).append("\n");
    }
    return script + ".\n";
}

/// A login shell has the PATH, and the `module` command, that the user knows from that machine.
std::string supervised(const std::vector<JobFile>& files, bool login, std::string_view before,
                       std::string_view after) {
    std::string script(opening);
    for (const auto& file : files) {
        script += unpacking(file);
    }
    return fmt::format("{}shell=sh\n{}{}{}{}\nexit \"$status\"\n}}\n", script,
                       login ? "command -v bash >/dev/null && shell='bash -l'\n" : "", before, running,
                       after);
}

std::string pathWord(const std::string& path) {
    return path.starts_with("~/") ? "\"$HOME\"/" + shellWord(path.substr(2)) : shellWord(path);
}

std::string printMarker(std::string_view text) {
    // On a line of its own, whatever was printed before it.
    return fmt::format(R"(printf '\n%s\n' "{}{}")", markerStart, text);
}

// The variable may hold nvidia-smi's indexes or the starts of UUIDs. CUDA stops at the first that is neither.
constexpr std::string_view visibleOnly = R"awk(
$1 ~ /^[0-9]+$/ { lines[++count] = $0; all = all (count > 1 ? "," : "") $1 }
END {
    asked = split("CUDA_VISIBLE_DEVICES" in ENVIRON ? ENVIRON["CUDA_VISIBLE_DEVICES"] : all, wanted, ",")
    for (place = 1; place <= asked; ++place) {
        for (i = 1; i <= count; ++i) {
            $0 = lines[i]
            if ($1 == wanted[place] || (wanted[place] ~ /^GPU-/ && index($NF, wanted[place]) == 1)) break
        }
        if (i > count) exit
        $1 = place - 1
        print
    }
})awk";

/// A script that hands `inner` to a command, on a lifeline of its own. Closing that first lets the far side
/// tidy up, which a signal would not.
std::string handingOn(std::string inner, const std::string& before, const std::string& command, bool login,
                      std::string_view after) {
    return supervised({{"inner.sh", std::move(inner)},
                       {"run.sh", fmt::format("job=$1\n{}\nexec {} <\"$job/line\"\n", before, command)}},
                      login,
                      "mkfifo \"$job/line\" || exit\n"
                      "tail -f -c +1 \"$job/inner.sh\" >\"$job/line\" 2>/dev/null &\nfeeder=$!",
                      after);
}

} // namespace

std::string findHarness(const Target& target, HarnessKind kind) {
    const auto& chosen = kind == HarnessKind::Native ? target.harnessPath : target.solExecBenchPath;
    std::string search = "command -v " + pathWord(chosen.empty() ? programOf(kind) : chosen);
    if (chosen.empty() && target.sshHost.empty() && kind == HarnessKind::Native) {
        const auto beside = thisProgram().replace_filename(programOf(kind));
        search = fmt::format("command -v {} || {}", shellWord(beside.string()), search);
    }
    return fmt::format(R"sh(program=$({}) && program=$(readlink -f "$program"))sh", search);
}

std::vector<std::string> carrierOf(const Target& target) {
    if (target.sshHost.empty()) {
        return {"sh", "-s"};
    }
    std::vector<std::string> arguments{"ssh", "-T"};
    if (!target.sshConfig.empty()) {
        arguments.insert(arguments.end(), {"-F", target.sshConfig});
    }
    for (const auto* option : {"BatchMode=yes", "StrictHostKeyChecking=yes", "ConnectTimeout=30",
                               "ServerAliveInterval=15", "ClearAllForwardings=yes", "RemoteCommand=none"}) {
        arguments.insert(arguments.end(), {"-o", option});
    }
    arguments.insert(arguments.end(), {"--", target.sshHost, "sh", "-s"});
    return arguments;
}

std::vector<std::string> srunOf(const Target& target) {
    std::vector<std::string> arguments{"srun", "--ntasks=1", "--job-name=kernelscope"};
    const auto options = splitWords(target.slurmOptions).value_or(std::vector<std::string>());
    arguments.insert(arguments.end(), options.begin(), options.end());
    arguments.insert(arguments.end(), {"sh", "-s"});
    return arguments;
}

std::string scriptFor(const Target& target, const std::vector<JobFile>& files, const std::string& work) {
    const bool hasSetup = !trimmed(target.setup).empty();
    const bool remote = !target.sshHost.empty();
    const bool login = hasSetup || (remote && !target.slurm);
    const bool contained = !target.container.empty();
    const auto setup =
        hasSetup ? fmt::format("eval {} || {{ {}; exit 1; }}", shellWord(target.setup), printMarker("setup"))
                 : "";
    std::vector<JobFile> carried{
        {"run.sh", fmt::format("job=$1\n{}\nPATH=$PATH:$HOME/.local/bin\nmark() {{ {}; }}\n"
                               "gpus() {{ {} 2>/dev/null | awk -F ', ' -v OFS=', ' {}; }}\n{}\n",
                               contained ? "" : setup, printMarker("$1"), shellLine(smiQuery()),
                               shellWord(visibleOnly), work)}};
    for (const auto& file : files) {
        carried.push_back({"files/" + file.path, file.content});
    }
    auto script =
        supervised(carried, login && !contained, printMarker("started"), printMarker("exit $status"));
    if (contained) {
        script = handingOn(std::move(script), setup, target.container + " sh -s", login,
                           printMarker("container ended"));
    }
    if (target.slurm) {
        script = handingOn(
            std::move(script),
            fmt::format("command -v srun >/dev/null || {{ {}; exit 1; }}", printMarker("missing srun")),
            shellLine(srunOf(target)), remote, "");
    }
    return script;
}

} // namespace ks::runner
