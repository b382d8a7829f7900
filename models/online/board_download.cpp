#include "models/online/board_download.h"

#include "models/base/text.h"
#include "models/catalog/names.h"
#include "models/formats/board_reader.h"
#include "models/formats/ranking_reply.h"

#include <fmt/format.h>

#include <algorithm>
#include <condition_variable>
#include <mutex>

namespace ks {
namespace {

/// The feed gives at most this many entries at once, and 20 unless it is asked for more.
constexpr std::size_t pageSize = 50;
constexpr int mostPages = 400;

bool hasFailed(const BoardDownload& download) {
    return std::ranges::count(download.problems, Severity::Error, &Problem::severity) > 0;
}

} // namespace

WantedBoard WantedBoard::in(const Snapshot& snapshot, const std::string& problem) {
    const Board* board = snapshot.boardOf(problem);
    WantedBoard wanted{problem, board != nullptr ? board->kernelId : std::nullopt};
    std::string newest(newestKnownStack);
    for (const auto& group : snapshot.groups()) {
        const auto stack = stackOf(group);
        if (!stack || stack == "unknown" || group.record().source != solExecBench) {
            continue;
        }
        newest = naturalKey(*stack) > naturalKey(newest) ? *stack : newest;
        if (group.record().benchmark == problem) {
            wanted.stacks.insert(*stack);
        }
    }
    wanted.stacks.insert(newest);
    return wanted;
}

BoardClient::BoardClient(BoardServer server, std::stop_token stop)
    : server_(std::move(server)), stop_(std::move(stop)) {
    server_.address.erase(server_.address.find_last_not_of('/') + 1);
}

/// The reply's `data`, which has that list. It lives until the next call.
Result<Field, BoardClient::Refused> BoardClient::get(const std::string& path, const char* list) {
    if (!address_.empty()) {
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any().wait_for(lock, stop_, server_.spacing, [] { return false; });
    }
    if (stop_.stop_requested()) {
        throw Cancelled();
    }
    address_ = server_.address + path;
    auto fetched = fetch(address_, {16 * mebibyte, server_.patience}, {stop_});
    if (!fetched) {
        if (fetched.error().cancelled) {
            throw Cancelled();
        }
        return Refused{fetched.error().message, fetched.error().httpStatus};
    }
    body_ = std::move(fetched->body);
    findings_ = {};
    const Field data = Field(parser_.tryParse(body_), findings_).optional("data");
    if (const Field rows = data.optional(list); !rows || rows.value()->type != JsonType::Array) {
        return Refused{
            .message = fmt::format(
                "this is not the leaderboard's reply: it has no list of {}. Check the address", list),
            .otherShape = true};
    }
    return data;
}

BoardFailure BoardClient::failure(const Refused& refused) const {
    return {{.file = address_, .message = refused.message}, refused.httpStatus == 404};
}

Result<std::vector<std::string>, BoardFailure> BoardClient::problems() {
    if (!listed_) {
        const auto data = get("/kernels", "kernels");
        if (!data) {
            return failure(data.error());
        }
        listed_.emplace();
        for (const auto& kernel : data->optional("kernels").items()) {
            if (const auto id = kernel.optional("id").integer(notNegative)) {
                listed_->push_back({kernel.optional("name").text(), *id,
                                    kernel.nullable("submission_count").integer(notNegative)});
            }
        }
    }
    std::vector<std::string> names(listed_->size());
    std::ranges::transform(*listed_, names.begin(), &Listed::name);
    return names;
}

Result<BoardClient::Listed, BoardFailure> BoardClient::findListed(const std::string& problem) {
    if (const auto names = problems(); !names) {
        return names.error();
    }
    const auto found =
        std::ranges::find(*listed_, lowered(problem), [](const Listed& one) { return lowered(one.name); });
    if (found == listed_->end()) {
        return failure({"the leaderboard has no problem called " + excerpt(problem)});
    }
    return *found;
}

Result<BoardDownload, BoardFailure> BoardClient::download(WantedBoard wanted) {
    if (!wanted.kernelId || listed_) {
        const auto listed = findListed(wanted.problem);
        if (!listed) {
            return listed.error();
        }
        wanted.kernelId = listed->id;
    }
    const auto path = fmt::format("/kernels/{}", *wanted.kernelId);
    const auto problem = get(path, "workloads");
    if (!problem) {
        return failure(problem.error());
    }
    const auto name = problem->optional("name").text();
    if (lowered(name) != lowered(wanted.problem)) {
        return failure({fmt::format("this is {}, not {}. Check the address", excerpt(name), wanted.problem)});
    }
    wanted.problem = name;
    std::vector<std::string> gpus;
    for (const auto& gpu : problem->nullable("gpu_types").items()) {
        gpus.push_back(gpu.text());
    }
    replies_ = std::string(trimmed(body_)) + '\n';

    BoardDownload download;
    bool ranked = fetchEntries(wanted, download);
    for (const auto& gpu : gpus) {
        for (const auto& stack : wanted.stacks) {
            ranked = !rankingsRefused_ && !hasFailed(download) &&
                     fetchRanking(wanted, gpu, stack, download) && ranked;
        }
    }
    // Without a ranking, only the number of submissions can show that all are known.
    if (listed_ || (!ranked && !hasFailed(download))) {
        addCount(wanted.problem);
    }
    download.input = Input::text(server_.address + path, std::move(replies_));
    return download;
}

void BoardClient::addCount(const std::string& problem) {
    if (const auto listed = findListed(problem); listed && listed->submissions) {
        const auto kernel = JsonObject()
                                .add("id", listed->id)
                                .add("name", listed->name)
                                .add("submission_count", listed->submissions);
        replies_ += JsonObject().add("kernels", std::vector{kernel}).text() + '\n';
    }
}

bool BoardClient::fetchEntries(WantedBoard& wanted, BoardDownload& download) {
    std::set<std::int64_t> seen;
    std::size_t offset = 0;
    for (int page = 0; page < mostPages; ++page) {
        const auto data = get(fmt::format("/submissions?kernel_id={}&limit={}&offset={}",
                                          wanted.kernelId.value(), pageSize, offset),
                              "submissions");
        if (!data) {
            download.problems.push_back(failure(data.error()).problem);
            return false;
        }
        const auto rows = data->optional("submissions").items();
        const auto total = data->nullable("total").integer(notNegative);
        const std::size_t before = seen.size();
        for (const auto& row : rows) {
            seen.insert(row.optional("id").integer().value_or(-1));
            if (const auto stack = row.nullable("evaluation_stack_version").optionalText(rules::upTo(100))) {
                wanted.stacks.insert(*stack);
            }
        }
        // The end, or a server that ignores the offset.
        if (seen.size() == before) {
            break;
        }
        replies_.append(trimmed(body_)).push_back('\n');
        offset += rows.size();
        if (total && std::ssize(seen) >= *total && rows.size() < pageSize) {
            break;
        }
    }
    return true;
}

bool BoardClient::fetchRanking(const WantedBoard& wanted, const std::string& gpu, const std::string& stack,
                               BoardDownload& download) {
    const auto warn = [&](const std::string& message) {
        download.problems.push_back({Severity::Warning, address_, std::nullopt, message});
        return false;
    };
    const auto staysPartial = [&](const std::string& cause) {
        return warn(fmt::format("{}, so the ranks of {} on stack {} count known entries only", cause,
                                wanted.problem, stack));
    };
    const auto data = get(fmt::format("/leaderboard/kernel/{}/{}?evaluation_stack_version={}",
                                      wanted.kernelId.value(), percentEncoded(gpu), percentEncoded(stack)),
                          "rankings");
    if (!data) {
        const int status = data.error().httpStatus.value_or(0);
        if (status == 401 || status == 403) {
            rankingsRefused_ = true;
            return warn(fmt::format(
                "the leaderboard gives its official rankings only to those who sign in ({}), and Kernelscope "
                "sends no token. Ranks count known entries only",
                status));
        }
        if (status == 404 || data.error().otherShape) {
            return staysPartial(
                status == 404
                    ? "the leaderboard has no such ranking (404)"
                    : "this reply is not a ranking as Kernelscope knows it: it has no list of rankings");
        }
        download.problems.push_back(failure(data.error()).problem);
        return false;
    }
    auto ranking = decodeRanking(*data);
    if (!findings_.errors.empty()) {
        const auto& error = findings_.errors.front();
        return staysPartial(
            fmt::format("this reply is not a ranking as Kernelscope knows it ({})",
                        joined({pointerTo(*data->value(), *error.at).value_or(""), error.text}, ": ")));
    }
    if (lowered(ranking.problem) != lowered(wanted.problem)) {
        return staysPartial("this is the ranking of " + excerpt(ranking.problem));
    }
    ranking.problem = wanted.problem;
    ranking.stack = ranking.stack.empty() ? stack : ranking.stack;
    replies_ += bundleRowOf(ranking);
    if (ranking.stack != stack) {
        return staysPartial("the leaderboard answered with stack " + excerpt(ranking.stack));
    }
    return !ranking.rows.empty() ||
           warn(fmt::format("the leaderboard lists no entries of {} on stack {}", wanted.problem, stack));
}

} // namespace ks
