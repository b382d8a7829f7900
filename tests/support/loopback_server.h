#pragma once

#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace ks::test {

/// An HTTP server on a free port of 127.0.0.1. A target that it doesn't know gets 404.
class LoopbackServer {
public:
    enum class Ending {
        Whole,
        Cut,   ///< It sends half the body, and closes.
        Stall, ///< It sends half the body, and then nothing.
    };
    struct Reply {
        std::string body;
        int status = 200;
        std::string location;
        Ending ending = Ending::Whole;
    };

    LoopbackServer();
    LoopbackServer(const LoopbackServer&) = delete;
    LoopbackServer& operator=(const LoopbackServer&) = delete;
    ~LoopbackServer();

    /// `target` is a path, with any query.
    void serve(const std::string& target, Reply reply);
    /// Serves `content` as an export, and a `/latest.json` that describes it.
    void serveCatalog(const std::string& content, Ending ending = Ending::Whole);
    /// Refuses connections from now on, and keeps the port so that nobody else answers there.
    void goOffline();

    std::string address(const std::string& target = "") const;
    /// The targets asked for, in order.
    std::vector<std::string> requests() const;

private:
    void answer(int connection);

    int listener_ = -1;
    int port_ = 0;
    mutable std::mutex mutex_;
    std::map<std::string, Reply> replies_;
    std::vector<std::string> requests_;
    std::vector<int> stalled_;
    std::thread thread_;
};

} // namespace ks::test
