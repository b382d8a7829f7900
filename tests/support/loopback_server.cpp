#include "tests/support/loopback_server.h"

#include "models/base/digest.h"

#include <arpa/inet.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

namespace ks::test {
namespace {

/// With port 0, the system chooses one.
int boundSocket(int& port) {
    const int handle = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (handle < 0) {
        throw std::runtime_error("no socket");
    }
    const int yes = 1;
    setsockopt(handle, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    sockaddr_in place{.sin_family = AF_INET, .sin_port = htons(static_cast<std::uint16_t>(port))};
    inet_pton(AF_INET, "127.0.0.1", &place.sin_addr);
    socklen_t size = sizeof place;
    auto* generic = reinterpret_cast<sockaddr*>(&place);
    if (bind(handle, generic, size) != 0 || getsockname(handle, generic, &size) != 0) {
        throw std::runtime_error("no loopback port");
    }
    port = ntohs(place.sin_port);
    return handle;
}

} // namespace

LoopbackServer::LoopbackServer() {
    listener_ = boundSocket(port_);
    listen(listener_, 16);
    thread_ = std::thread([this] {
        for (int connection = 0; (connection = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
            answer(connection);
        }
    });
}

LoopbackServer::~LoopbackServer() {
    shutdown(listener_, SHUT_RDWR);
    if (thread_.joinable()) {
        thread_.join();
    }
    close(listener_);
    for (const int connection : stalled_) {
        close(connection);
    }
}

void LoopbackServer::serve(const std::string& target, Reply reply) {
    const std::lock_guard lock(mutex_);
    replies_[target] = std::move(reply);
}

void LoopbackServer::serveCatalog(const std::string& content, Ending ending) {
    serve("/latest.json",
          {fmt::format(R"({{"file": "catalog.jsonl", "url": "{}", "sha256": "{}", "sizeBytes": {}}})",
                       address("/catalog.jsonl"), Digest::of(content).hex(), content.size())});
    serve("/catalog.jsonl", {.body = content, .ending = ending});
}

void LoopbackServer::goOffline() {
    shutdown(listener_, SHUT_RDWR);
    thread_.join();
    close(listener_);
    listener_ = boundSocket(port_);
}

std::string LoopbackServer::address(const std::string& target) const {
    return fmt::format("http://127.0.0.1:{}{}", port_, target);
}

std::vector<std::string> LoopbackServer::requests() const {
    const std::lock_guard lock(mutex_);
    return requests_;
}

void LoopbackServer::answer(int connection) {
    std::string request;
    std::array<char, 4096> buffer{};
    while (request.find("\r\n\r\n") == std::string::npos) {
        const auto count = read(connection, buffer.data(), buffer.size());
        if (count <= 0) {
            close(connection);
            return;
        }
        request.append(buffer.data(), static_cast<std::size_t>(count));
    }
    const auto start = request.find(' ') + 1;
    const auto target = request.substr(start, request.find(' ', start) - start);
    Reply reply{"Not found", 404};
    {
        const std::lock_guard lock(mutex_);
        requests_.push_back(target);
        reply = replies_.contains(target) ? replies_.at(target) : reply;
    }
    const auto text =
        fmt::format("HTTP/1.1 {} Reply\r\nContent-Length: {}\r\nConnection: close\r\n{}\r\n{}", reply.status,
                    reply.body.size(), reply.location.empty() ? "" : "Location: " + reply.location + "\r\n",
                    reply.body.substr(0, reply.body.size() / (reply.ending == Ending::Whole ? 1 : 2)));
    send(connection, text.data(), text.size(), MSG_NOSIGNAL);
    if (reply.ending == Ending::Stall) {
        stalled_.push_back(connection);
    } else {
        close(connection);
    }
}

} // namespace ks::test
