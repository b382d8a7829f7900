#pragma once

#include "tests/support/fixtures.h"

#include <sys/types.h>

namespace ks::test {

using Words = std::vector<std::string>;

struct Finished {
    int status = -1; ///< -1 after a signal.
    int signal = 0;
    std::string out;
    std::string err;
    double processorSeconds = 0;
};

/// The real kernelscope-cli, running beside the test.
class Program {
public:
    /// `wrapper` is a command that becomes the program, such as `env TZ=UTC`.
    Program(const std::string& library, const Words& arguments, const Words& wrapper = {});
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program();

    void kill() const;
    Finished wait();

private:
    TempFolder streams_;
    pid_t id_ = 0;
};

/// A wrapper for disk_faults.cpp. With no call named it only counts them.
Words diskFault(const std::string& fault = "", std::optional<int> call = {});
/// How many calls that wrapper counted.
int diskCalls(const Finished& finished);
/// A wrapper under which a file's permissions hold, even for root.
Words withoutPrivilege();

} // namespace ks::test
