#include "tests/programs/program.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace ks::test {

Program::Program(const std::string& library, const Words& arguments, const Words& wrapper) {
    Words words = wrapper;
    words.insert(words.end(), {COMMAND_LINE, "--library", library});
    words.insert(words.end(), arguments.begin(), arguments.end());
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, streams_.write("out", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, streams_.write("err", "").c_str(), O_WRONLY, 0);
    const int error = posix_spawnp(&id_, pointers.front(), &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) {
        throw std::system_error(error, std::generic_category(), words.front());
    }
}

Program::~Program() {
    if (id_ != 0) {
        kill();
        waitpid(id_, nullptr, 0);
    }
}

void Program::kill() const {
    if (id_ != 0) {
        ::kill(id_, SIGKILL);
    }
}

Finished Program::wait() {
    int status = 0;
    rusage usage{};
    while (wait4(id_, &status, 0, &usage) < 0 && errno == EINTR) {
    }
    id_ = 0;
    const auto seconds = [](timeval time) {
        return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    };
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, WIFSIGNALED(status) ? WTERMSIG(status) : 0,
            readFile(streams_.path("out")), readFile(streams_.path("err")),
            seconds(usage.ru_utime) + seconds(usage.ru_stime)};
}

Words diskFault(const std::string& fault, std::optional<int> call) {
    // LD_PRELOAD can't hold a path with a space.
    const std::filesystem::path module(DISK_FAULTS);
    Words words{"env", "LD_LIBRARY_PATH=" + module.parent_path().string(),
                "LD_PRELOAD=" + module.filename().string(), "ASAN_OPTIONS=verify_asan_link_order=0",
                "DISK_FAULT=" + fault};
    if (call) {
        words.push_back("DISK_FAULT_AT=" + std::to_string(*call));
    }
    return words;
}

int diskCalls(const Finished& finished) {
    const std::string_view mark = "disk calls: ";
    return std::stoi(finished.err.substr(finished.err.rfind(mark) + mark.size()));
}

Words withoutPrivilege() {
    return geteuid() == 0 ? Words{"setpriv", "--bounding-set=-all", "--inh-caps=-all"} : Words();
}

} // namespace ks::test
