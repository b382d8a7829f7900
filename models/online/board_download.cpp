#include "models/online/board_download.h"

#include "models/records/field.h"
#include "models/records/json_parser.h"
#include "models/records/text.h"

#include <fmt/format.h>

#include <condition_variable>
#include <mutex>
#include <set>

namespace ks {
namespace {

/// The server gives at most this many entries at once, and 20 unless it is asked for more.
constexpr std::size_t pageSize = 50;
constexpr int mostPages = 400;

class BoardClient {
public:
    BoardClient(const BoardRequest& request, const Monitor& monitor)
        : request_(request), monitor_(monitor),
          base_(request.address.substr(0, request.address.find_last_not_of('/') + 1)) {}

    Result<BoardDownload> download() {
        const auto id = request_.kernelId ? *request_.kernelId : findKernel();
        const auto problem = id ? get(fmt::format("/kernels/{}", *id), "workloads") : id.error();
        if (!problem) {
            return problem.error();
        }
        if (const auto name = problem->optional("name").text(); lowered(name) != lowered(request_.problem)) {
            return failure(
                fmt::format("this is {}, not {}. Check the address", excerpt(name), request_.problem));
        }
        keepReply();
        auto interruption = fetchEntries(*id);
        return BoardDownload{false,
                             Input::text(fmt::format("{}/kernels/{}", base_, *id), std::move(replies_)),
                             std::move(interruption)};
    }

private:
    Problem failure(std::string message) const { return {.file = address_, .message = std::move(message)}; }
    void keepReply() { replies_.append(trimmed(body_)).push_back('\n'); }

    /// The reply's `data`, which has that list. It lives until the next call.
    Result<Field> get(const std::string& path, const char* list) {
        if (!address_.empty()) {
            std::mutex mutex;
            std::unique_lock lock(mutex);
            std::condition_variable_any().wait_for(lock, monitor_.stop, request_.spacing,
                                                   [] { return false; });
        }
        if (monitor_.stop.stop_requested()) {
            throw Cancelled();
        }
        address_ = base_ + path;
        auto fetched = fetch(address_, {16 * mebibyte, request_.patience}, {monitor_.stop});
        if (!fetched) {
            if (fetched.error().cancelled) {
                throw Cancelled();
            }
            return failure(fetched.error().message);
        }
        body_ = std::move(fetched->body);
        findings_ = {};
        const Field data = Field(parser_.tryParse(body_), findings_).optional("data");
        if (const Field rows = data.optional(list); !rows || rows.value()->type != JsonType::Array) {
            return failure(fmt::format(
                "this is not the leaderboard's reply: it has no list of {}. Check the address", list));
        }
        return data;
    }

    Result<std::int64_t> findKernel() {
        const auto data = get("/kernels", "kernels");
        if (!data) {
            return data.error();
        }
        for (const auto& kernel : data->optional("kernels").items()) {
            const auto id = kernel.optional("id").integer(notNegative);
            if (id && lowered(kernel.optional("name").text()) == lowered(request_.problem)) {
                return *id;
            }
        }
        return failure("the leaderboard has no problem called " + excerpt(request_.problem));
    }

    std::optional<Problem> fetchEntries(std::int64_t kernelId) {
        std::set<std::int64_t> seen;
        std::size_t offset = 0;
        for (int page = 0; page < mostPages; ++page) {
            const auto data =
                get(fmt::format("/submissions?kernel_id={}&limit={}&offset={}", kernelId, pageSize, offset),
                    "submissions");
            if (!data) {
                return data.error();
            }
            const auto rows = data->optional("submissions").items();
            const auto total = data->nullable("total").integer(notNegative);
            const std::size_t before = seen.size();
            for (const auto& row : rows) {
                seen.insert(row.optional("id").integer().value_or(-1));
            }
            // The end, or a server that ignores the offset. The import says if entries are missing.
            if (seen.size() == before) {
                break;
            }
            keepReply();
            offset += rows.size();
            if (total > 0 && monitor_.progress) {
                monitor_.progress(
                    std::min(1.0, static_cast<double>(seen.size()) / static_cast<double>(*total)));
            }
            if (total && std::ssize(seen) >= *total && rows.size() < pageSize) {
                break;
            }
        }
        return std::nullopt;
    }

    const BoardRequest& request_;
    const Monitor& monitor_;
    std::string base_;
    std::string address_; ///< Of the last request.
    std::string body_;
    std::string replies_;
    JsonParser parser_;
    Findings findings_;
};

} // namespace

Result<BoardDownload> downloadBoard(const BoardRequest& request, const Monitor& monitor) {
    try {
        return BoardClient(request, monitor).download();
    } catch (const Cancelled&) {
        return BoardDownload{.cancelled = true};
    }
}

} // namespace ks
