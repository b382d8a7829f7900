#pragma once

#include "runner/jobs/target.h"
#include "runner/system/files.h"

#include <list>
#include <thread>

// Real servers on loopback, each with its own ports, keys and configuration in a temporary folder.
namespace ks::test {

/// Unlike TempFolder's, its path has no spaces, which the servers' configurations can't take.
class ServerFolder {
public:
    std::string path(const std::string& name = "") const { return folder_.path() / name; }
    std::string write(const std::string& name, const std::string& content) const;

private:
    runner::ScratchFolder folder_;
};

/// Runs until it is destroyed, or this process dies.
class Daemon {
public:
    Daemon(const std::vector<std::string>& arguments, const std::string& logFile);

private:
    std::jthread thread_;
};

class SshServer {
public:
    static bool installed();
    /// Throws, with the server's log, if it doesn't come up.
    explicit SshServer(const std::string& environment = "");

    /// The configuration has the hosts `toy`, `stranger`, whose key isn't known, and `keyless`.
    void aim(runner::Target& target, const std::string& host = "toy") const;
    /// Kills this server's end of the connection that started `process`.
    void dropConnectionOf(int process) const;

private:
    ServerFolder folder_;
    std::optional<Daemon> daemon_;
};

class SlurmCluster {
public:
    static bool installed();
    /// Sets SLURM_CONF for as long as it lives.
    SlurmCluster();
    SlurmCluster(const SlurmCluster&) = delete;
    SlurmCluster& operator=(const SlurmCluster&) = delete;
    ~SlurmCluster();

    std::string configuration() const { return folder_.path("slurm.conf"); }
    /// Those that wait or run.
    static std::vector<std::string> jobs();

private:
    ServerFolder folder_;
    std::list<Daemon> daemons_;
};

} // namespace ks::test
