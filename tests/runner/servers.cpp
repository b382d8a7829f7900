#include "tests/runner/servers.h"

#include "models/base/text.h"
#include "runner/system/files.h"
#include "runner/system/process.h"
#include "tests/runner/toy_job.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/in.h>
#include <pwd.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <fstream>

namespace ks::test {

using namespace runner;
namespace fs = std::filesystem;

namespace {

/// Servers live in sbin, which a user's PATH may lack.
std::string server(const std::string& name) {
    return findProgram(name).value_or(findProgram("/usr/sbin/" + name).value_or(""));
}

int freePort() {
    const int descriptor = socket(AF_INET, SOCK_STREAM, 0);
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    const bool bound = descriptor >= 0 && bind(descriptor, generic, size) == 0 &&
                       getsockname(descriptor, generic, &size) == 0;
    close(descriptor);
    return bound ? ntohs(address.sin_port) : throw std::runtime_error("no free port");
}

void require(bool condition, const ServerFolder& folder) {
    if (!condition) {
        throw std::runtime_error("A test's server failed to start:\n" + readFile(folder.path("log")));
    }
}

/// Slurm can listen on every address or on that of the host's name, which is usually a loopback one.
std::optional<std::string> loopbackAddressOf(const char* host) {
    const hostent* entry = gethostbyname(host);
    const std::string address =
        entry != nullptr ? inet_ntoa(*reinterpret_cast<in_addr*>(entry->h_addr_list[0])) : "";
    return address.starts_with("127.") ? std::optional(address) : std::nullopt;
}

int parentOf(int process) {
    std::string status;
    std::getline(std::ifstream(fmt::format("/proc/{}/stat", process)), status);
    return std::stoi(status.substr(status.rfind(')') + 4));
}

} // namespace

std::string ServerFolder::write(const std::string& name, const std::string& content) const {
    std::ofstream(path(name)) << content;
    return path(name);
}

Daemon::Daemon(const std::vector<std::string>& arguments, const std::string& logFile) {
    const auto script = fmt::format("{} >>{} 2>&1 </dev/null & read -r line; kill $!; wait",
                                    shellLine(arguments), shellWord(logFile));
    thread_ = std::jthread([script](const std::stop_token& stop) {
        runProcess({{"sh", "-c", script}},
                   {.stopped = [&] { return stop.stop_requested(); }, .lifeline = std::chrono::seconds(10)});
    });
}

bool SshServer::installed() {
    return !server("sshd").empty() && findProgram("ssh") && findProgram("ssh-keygen");
}

SshServer::SshServer(const std::string& environment) {
    folder_.write("log", "");
    for (const auto* key : {"host", "user"}) {
        require(
            outputOf({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder_.path(key)}).has_value(),
            folder_);
    }
    // As root, sshd needs this empty folder, which its service would have made.
    std::error_code error;
    fs::create_directory("/run/sshd", error);
    const int port = freePort();
    folder_.write("sshd_config", fmt::format(R"(ListenAddress 127.0.0.1:{1}
HostKey {0}host
AuthorizedKeysFile {0}user.pub
PidFile {0}pid
StrictModes no
PasswordAuthentication no
KbdInteractiveAuthentication no
SetEnv HOME={0} {2}
)",
                                             folder_.path(), port, environment));
    folder_.write("known_hosts", "toy " + readFile(folder_.path("host.pub")));
    folder_.write("ssh_config", fmt::format(R"(Host toy stranger
  IdentityFile {0}user
Host toy keyless
  HostKeyAlias toy
Host *
  HostName 127.0.0.1
  Port {1}
  IdentityFile {0}absent
  IdentitiesOnly yes
  IdentityAgent none
  UserKnownHostsFile {0}known_hosts
  GlobalKnownHostsFile /dev/null
  StrictHostKeyChecking no
)",
                                            folder_.path(), port));
    daemon_.emplace(std::vector<std::string>{server("sshd"), "-D", "-e", "-f", folder_.path("sshd_config")},
                    folder_.path("log"));
    require(eventually([&] { return fs::exists(folder_.path("pid")); }), folder_);
}

void SshServer::aim(Target& target, const std::string& host) const {
    target.sshHost = host;
    target.sshConfig = folder_.path("ssh_config");
}

void SshServer::dropConnectionOf(int process) const {
    const int listener = std::stoi(readFile(folder_.path("pid")));
    std::vector<int> connection;
    for (; process != listener; process = parentOf(process)) {
        require(process > 1, folder_);
        std::string name;
        std::getline(std::ifstream(fmt::format("/proc/{}/comm", process)), name);
        if (name.starts_with("sshd")) {
            connection.push_back(process);
        }
    }
    for (const int one : connection) {
        kill(one, SIGKILL);
    }
}

bool SlurmCluster::installed() {
    return std::ranges::none_of(
        std::array{"munged", "slurmctld", "slurmd", "srun", "sinfo", "squeue", "scancel"},
        [](const char* name) { return server(name).empty(); });
}

SlurmCluster::SlurmCluster() {
    const auto log = folder_.write("log", "");
    fs::permissions(folder_.write("munge.key", Digest::of(folder_.path()).hex()), fs::perms::owner_read);
    std::array<char, 256> host{};
    gethostname(host.data(), host.size() - 1);
    const auto loopback = loopbackAddressOf(host.data());
    const int controllerPort = freePort();
    int nodePort = controllerPort;
    while (nodePort == controllerPort) {
        nodePort = freePort();
    }
    folder_.write("slurm.conf",
                  fmt::format(R"(ClusterName=toy
SlurmctldHost={1}({5})
{6}
SlurmctldPort={2}
SlurmdPort={3}
SlurmUser={4}
SlurmdUser={4}
AuthInfo=socket={0}munge.socket
StateSaveLocation={0}state
SlurmdSpoolDir={0}spool
SlurmctldPidFile={0}slurmctld.pid
SlurmdPidFile={0}slurmd.pid
PlugStackConfig={0}plugstack.conf
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
DefMemPerCPU=100
GresTypes=gpu
TaskPlugin=task/none
MpiDefault=none
MessageTimeout=60
ReturnToService=2
SlurmdParameters=config_overrides
NodeName=node NodeHostname={1} NodeAddr={5} CPUs=32 RealMemory=262144 Gres=gpu:4
PartitionName=open Nodes=node Default=YES State=UP
PartitionName=closed Nodes=node State=DOWN
)",
                              folder_.path(), split(host.data(), ".").front(), controllerPort, nodePort,
                              getpwuid(getuid())->pw_name, loopback.value_or("127.0.0.1"),
                              loopback ? "CommunicationParameters=NoCtldInAddrAny,NoInAddrAny" : ""));
    // Slurm knows a GPU only as a device file.
    std::string gpus;
    for (const auto* device : {"null", "zero", "full", "random"}) {
        gpus += fmt::format("Name=gpu File=/dev/{}\n", device);
    }
    folder_.write("gres.conf", gpus);
    setenv("SLURM_CONF", configuration().c_str(), 1);
    fs::create_directory(folder_.path("state"));
    fs::create_directory(folder_.path("spool"));

    const auto start = [&](const std::vector<std::string>& arguments) {
        daemons_.emplace_front(arguments, log);
    };
    start({server("munged"), "--foreground", "--force", "--socket=" + folder_.path("munge.socket"),
           "--key-file=" + folder_.path("munge.key"), "--pid-file=" + folder_.path("munge.pid"),
           "--seed-file=" + folder_.path("munge.seed")});
    require(eventually([&] { return fs::exists(folder_.path("munge.pid")); }), folder_);
    start({server("slurmctld"), "-D"});
    start({server("slurmd"), "-D", "-N", "node"});
    require(eventually([] {
                return outputOf({"sinfo", "--noheader", "--partition=open", "--format=%t"}) ==
                       std::vector<std::string>{"idle"};
            }),
            folder_);
}

SlurmCluster::~SlurmCluster() {
    while (!daemons_.empty()) {
        daemons_.pop_front();
    }
    unsetenv("SLURM_CONF");
}

std::vector<std::string> SlurmCluster::jobs() {
    return outputOf({"squeue", "--noheader", "--format=%i"})
        .value_or(std::vector<std::string>{"squeue failed"});
}

} // namespace ks::test
