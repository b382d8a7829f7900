#include "runner/system/process.h"

#include "models/base/text.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <utility>

namespace ks::runner {
namespace {

using Clock = std::chrono::steady_clock;
using How = Ending::How;

class Descriptor {
public:
    Descriptor() = default;
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(); }

    /// Moves it above the child's own descriptors, so that handing one over can't overwrite another.
    bool adopt(int number) {
        number_ = fcntl(number, F_DUPFD_CLOEXEC, eventDescriptor + 1);
        ::close(number);
        return number_ >= 0;
    }
    void close() {
        if (number_ >= 0) {
            ::close(std::exchange(number_, -1));
        }
    }
    int number() const { return number_; }

private:
    int number_ = -1;
};

class Child {
public:
    explicit Child(const Supervision& supervision) : supervision_(supervision), unsent_(supervision.input) {}
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() { reap(); }

    /// Returns errno.
    int start(const Command& command) {
        std::array<Descriptor, 4> theirs;
        for (std::size_t i = 0; i < ours_.size(); ++i) {
            // Input is a socket, because writing to one can be told not to raise SIGPIPE.
            std::array<int, 2> ends{};
            if ((i == 0 ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data())
                        : pipe2(ends.data(), O_CLOEXEC)) != 0) {
                return errno;
            }
            const bool kept = ours_[i].adopt(ends[0]);
            if (!theirs[i].adopt(ends[1]) || !kept) {
                return EMFILE;
            }
            fcntl(ours_[i].number(), F_SETFL, O_NONBLOCK);
        }
        return spawn(command, theirs);
    }

    Ending watch() {
        auto since = Clock::now();
        while (!hasExited()) {
            exchange();
            const auto now = Clock::now();
            if (!cutShort_) {
                since = supervision_.waiting && supervision_.waiting() ? now : since;
                cutShort_ = reasonToEnd(now - since);
                if (cutShort_) {
                    since = now;
                    closeLifeline();
                }
            }
            if (cutShort_ && now - since >= supervision_.lifeline.value_or(std::chrono::seconds(0))) {
                break;
            }
        }
        const int status = reap();
        for (std::size_t i = 1; i < ours_.size(); ++i) {
            while (!flooded() && receive(i)) {
            }
            if (!partial_[i].empty() && !flooded()) {
                deliver(i, partial_[i]);
            }
        }
        if (cutShort_ || flooded()) {
            return {cutShort_.value_or(How::Flooded)};
        }
        return WIFSIGNALED(status) ? Ending{How::Signalled, WTERMSIG(status)}
                                   : Ending{How::Exited, WEXITSTATUS(status)};
    }

private:
    int spawn(const Command& command, const std::array<Descriptor, 4>& theirs) {
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        for (std::size_t i = 0; i < theirs.size(); ++i) {
            posix_spawn_file_actions_adddup2(&actions, theirs[i].number(), static_cast<int>(i));
        }

        posix_spawnattr_t attributes;
        posix_spawnattr_init(&attributes);
        sigset_t signals;
        sigemptyset(&signals);
        posix_spawnattr_setsigmask(&attributes, &signals);
        sigfillset(&signals);
        posix_spawnattr_setsigdefault(&attributes, &signals);
        posix_spawnattr_setflags(&attributes,
                                 POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

        auto arguments = command.arguments;
        if (!command.folder.empty()) {
            // The posix_spawn of glibc 2.28 can't change the folder.
            arguments.insert(arguments.begin(), {"/bin/sh", "-c", R"(cd -P -- "$0" && exec "$@")",
                                                 std::filesystem::absolute(command.folder)});
        }
        std::vector<char*> pointers(arguments.size() + 1, nullptr);
        std::ranges::transform(arguments, pointers.begin(), [](std::string& text) { return text.data(); });
        pid_t id = 0;
        const int error = posix_spawnp(&id, pointers[0], &actions, &attributes, pointers.data(), environ);
        id_ = error == 0 ? id : 0;
        posix_spawnattr_destroy(&attributes);
        posix_spawn_file_actions_destroy(&actions);
        return error;
    }

    /// Leaves it unreaped, so that its number can't go to another process before its group is killed.
    bool hasExited() const {
        siginfo_t info{};
        return waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
               info.si_pid != 0;
    }

    int reap() {
        int status = 0;
        if (id_ != 0) {
            kill(-id_, SIGKILL);
            while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
            }
            id_ = 0;
        }
        return status;
    }

    bool flooded() const { return received_ > supervision_.outputLimit; }

    std::optional<How> reasonToEnd(Clock::duration elapsed) const {
        if (supervision_.stopped && supervision_.stopped()) {
            return How::Stopped;
        }
        if (supervision_.timeLimit && elapsed > *supervision_.timeLimit) {
            return How::TimedOut;
        }
        return flooded() ? std::optional(How::Flooded) : std::nullopt;
    }

    void closeLifeline() {
        if (unsent_.empty() && supervision_.lastInput) {
            const auto text = supervision_.lastInput();
            send(ours_[0].number(), text.data(), text.size(), MSG_NOSIGNAL);
        }
        unsent_ = {};
        ours_[0].close();
    }

    void exchange() {
        if (unsent_.empty() && !supervision_.lifeline) {
            ours_[0].close();
        }
        std::array<pollfd, 4> watched{{{unsent_.empty() ? -1 : ours_[0].number(), POLLOUT, 0}}};
        for (std::size_t i = 1; i < ours_.size(); ++i) {
            watched[i] = {ours_[i].number(), POLLIN, 0};
        }
        const bool ending = ours_[1].number() < 0 && ours_[2].number() < 0;
        if (poll(watched.data(), watched.size(), ending ? 2 : 50) <= 0) {
            return;
        }
        if (watched[0].revents != 0) {
            const auto sent = send(ours_[0].number(), unsent_.data(), unsent_.size(), MSG_NOSIGNAL);
            if (sent >= 0 || (errno != EAGAIN && errno != EINTR)) {
                unsent_.remove_prefix(sent >= 0 ? static_cast<std::size_t>(sent) : unsent_.size());
            }
        }
        for (std::size_t i = 1; i < ours_.size(); ++i) {
            if (watched[i].revents != 0) {
                receive(i);
            }
        }
    }

    bool receive(std::size_t i) {
        const auto count = read(ours_[i].number(), buffer_.data(), buffer_.size());
        if (count <= 0) {
            if (count == 0) {
                ours_[i].close();
            }
            return false;
        }
        received_ += static_cast<std::size_t>(count);
        std::string_view text(buffer_.data(), flooded() ? 0 : static_cast<std::size_t>(count));
        for (auto end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
            deliver(i, partial_[i].append(text.substr(0, end)));
            partial_[i].clear();
            text.remove_prefix(end + 1);
        }
        partial_[i].append(text);
        return true;
    }

    void deliver(std::size_t i, std::string_view line) const {
        if (supervision_.onLine) {
            line.remove_suffix(line.ends_with('\r') ? 1 : 0);
            supervision_.onLine(static_cast<Channel>(i - 1), line);
        }
    }

    const Supervision& supervision_;
    std::string_view unsent_;
    std::array<Descriptor, 4> ours_; ///< By the child's descriptor.
    std::array<std::string, 4> partial_;
    std::vector<char> buffer_ = std::vector<char>(65536);
    std::size_t received_ = 0;
    std::optional<How> cutShort_;
    pid_t id_ = 0;
};

constexpr std::array interruptions{SIGINT, SIGTERM, SIGHUP, SIGPIPE};
std::atomic<bool> interrupted = false;

} // namespace

std::string Ending::described() const {
    switch (how) {
    case How::Exited:
        return fmt::format("exited with status {}", code);
    case How::Signalled:
        return fmt::format("was ended by signal {} ({})", code, strsignal(code));
    case How::NotStarted:
        return fmt::format("could not be started: {}", std::generic_category().message(code));
    case How::TimedOut:
        return "ran out of time";
    case How::Flooded:
        return "was ended for a flood of output";
    case How::Stopped:
        break;
    }
    return "was cancelled";
}

Ending runProcess(const Command& command, const Supervision& supervision) {
    Child child(supervision);
    const int error = child.start(command);
    return error != 0 ? Ending{How::NotStarted, error} : child.watch();
}

std::optional<std::vector<std::string>> outputOf(std::vector<std::string> arguments) {
    std::vector<std::string> lines;
    const auto keep = [&](Channel channel, std::string_view line) {
        if (channel == Channel::Output) {
            lines.emplace_back(line);
        }
    };
    const Ending ending = runProcess(
        {std::move(arguments)},
        {.onLine = keep, .stopped = Interruption::happened, .timeLimit = std::chrono::seconds(20)});
    return ending.succeeded() ? std::optional(std::move(lines)) : std::nullopt;
}

std::string shellWord(std::string_view text) {
    const bool plain = !text.empty() && std::ranges::all_of(text, [](char c) {
        return isDigit(c) || isLowerLetter(c) || (c >= 'A' && c <= 'Z') || contains("_-+./:,@=", {&c, 1});
    });
    // At the start of a command, NAME=value would be an assignment.
    const bool assigns = contains(text, "=") && !text.starts_with('-');
    return plain && !assigns ? std::string(text) : "'" + replaced(text, "'", R"('\'')") + "'";
}

std::string shellLine(const std::vector<std::string>& arguments) {
    std::vector<std::string> words(arguments.size());
    std::ranges::transform(arguments, words.begin(), shellWord);
    return joined(words, " ");
}

Interruption::Interruption() {
    for (const int number : interruptions) {
        previous_.push_back(std::signal(number, [](int) { interrupted = true; }));
    }
}

Interruption::~Interruption() {
    for (std::size_t i = 0; i < interruptions.size(); ++i) {
        std::signal(interruptions[i], previous_[i]);
    }
    interrupted = false;
}

bool Interruption::happened() {
    return interrupted;
}

} // namespace ks::runner
