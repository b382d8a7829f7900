#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

// Running another program so that nothing of it outlives the call.
namespace ks::runner {

struct Command {
    std::vector<std::string> arguments; ///< The program first.
    std::filesystem::path folder;       ///< Empty for the current one.
};

/// Events is descriptor 3, which a program's own printing doesn't reach.
enum class Channel { Output, Errors, Events };
inline constexpr int eventDescriptor = 3;

struct Supervision {
    std::function<void(Channel, std::string_view line)> onLine;
    std::function<bool()> stopped;
    std::optional<std::chrono::seconds> timeLimit;
    /// While this holds, the time limit doesn't run.
    std::function<bool()> waiting;
    std::size_t outputLimit = std::size_t{8} << 20U;

    std::string input;
    /// If set, standard input stays open, and closing it asks the program to end within this time.
    /// Otherwise it is killed at once.
    std::optional<std::chrono::seconds> lifeline;
    /// Sent just before the lifeline is closed.
    std::function<std::string()> lastInput;
};

struct Ending {
    enum class How { Exited, Signalled, NotStarted, TimedOut, Flooded, Stopped };
    How how = How::Exited;
    int code = 0; ///< The exit status, the signal or errno.

    bool succeeded() const { return how == How::Exited && code == 0; }
    /// "was ended by signal 11 (Segmentation fault)"
    std::string described() const;
};

/// Runs it in a session of its own, and kills whatever is left of its process group.
Ending runProcess(const Command& command, const Supervision& supervision);
/// The standard output of a short command, if it succeeds.
std::optional<std::vector<std::string>> outputOf(std::vector<std::string> arguments);

/// As one word of a POSIX shell.
std::string shellWord(std::string_view text);
std::string shellLine(const std::vector<std::string>& arguments);

/// While one exists, Ctrl+C, a hang-up, a closed pipe and SIGTERM set a flag instead of ending the program.
class Interruption {
public:
    Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;
    ~Interruption();

    static bool happened();

private:
    std::vector<void (*)(int)> previous_;
};

} // namespace ks::runner
