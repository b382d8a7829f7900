#include "models/online/fetch.h"

#include "models/base/address.h"
#include "models/base/text.h"

#include <QCoreApplication>
#include <QEventLoop>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QTimer>
#include <fmt/format.h>

namespace ks {
namespace {

/// The command line has none until it needs the network.
std::unique_ptr<QCoreApplication> applicationIfMissing() {
    static int count = 1;
    static std::array<char, 12> name{"kernelscope"};
    static std::array<char*, 2> arguments{name.data()};
    return QCoreApplication::instance() == nullptr
               ? std::make_unique<QCoreApplication>(count, arguments.data())
               : nullptr;
}

std::string causeOf(const QNetworkReply& reply, std::size_t received) {
    const auto host = reply.url().host().toStdString();
    switch (reply.error()) {
    case QNetworkReply::ConnectionRefusedError:
    case QNetworkReply::HostNotFoundError:
    case QNetworkReply::TemporaryNetworkFailureError:
    case QNetworkReply::NetworkSessionFailedError:
    case QNetworkReply::UnknownNetworkError:
    case QNetworkReply::TimeoutError:
        return fmt::format("{} can't be reached ({}). Check the network connection and the address", host,
                           reply.errorString().toStdString());
    case QNetworkReply::RemoteHostClosedError:
        return fmt::format("the connection was cut after {}. Try again",
                           counted(static_cast<std::int64_t>(received), "byte"));
    case QNetworkReply::TooManyRedirectsError:
        return "the server redirects in a loop. Check the address";
    case QNetworkReply::InsecureRedirectError:
        return "the server redirects from https to http, which is not followed. Check the address";
    case QNetworkReply::SslHandshakeFailedError:
        return fmt::format("no secure connection to {} could be made ({})", host,
                           reply.errorString().toStdString());
    default:
        return "the download failed: " + reply.errorString().toStdString();
    }
}

std::string_view remedyFor(int httpStatus) {
    switch (httpStatus) {
    case 401:
    case 403:
        return ": it wants a sign-in, and Kernelscope sends no token";
    case 404:
        return ": there is no such file. Check the address";
    case 429:
        return ": it has had too many requests. Try again later";
    default:
        return ". Try again later";
    }
}

} // namespace

Result<Fetched, FetchFailure> fetch(const std::string& address, const FetchLimits& limits,
                                    const Monitor& monitor) {
    if (auto fault = addressFault(address)) {
        return FetchFailure{std::move(*fault)};
    }
    const auto application = applicationIfMissing();
    QEventLoop loop;
    QNetworkAccessManager network;
    QNetworkRequest request(QUrl(QString::fromStdString(address)));
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::NoLessSafeRedirectPolicy);
    request.setMaximumRedirectsAllowed(10);
    request.setHeader(QNetworkRequest::UserAgentHeader, "Kernelscope");
    request.setRawHeader("Accept-Encoding", "identity"); // Sizes and checksums are of the bytes as stored.
    const std::unique_ptr<QNetworkReply> reply(network.get(request));

    std::string body;
    std::optional<FetchFailure> failure;
    auto lastHeard = std::chrono::steady_clock::now();
    const auto giveUp = [&](FetchFailure why) {
        if (!failure) {
            failure = std::move(why);
        }
        loop.quit();
    };
    const auto status = [&] { return reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt(); };
    QObject::connect(reply.get(), &QNetworkReply::readyRead, &loop, [&] {
        const auto bytes = reply->readAll();
        if (status() != 200) {
            return;
        }
        lastHeard = std::chrono::steady_clock::now();
        body.append(bytes.constData(), static_cast<std::size_t>(bytes.size()));
        if (body.size() > limits.maxBytes) {
            giveUp({fmt::format("the server sends more than the {} expected. Check the address",
                                counted(static_cast<std::int64_t>(limits.maxBytes), "byte"))});
        } else if (monitor.progress) {
            monitor.progress(static_cast<double>(body.size()) / static_cast<double>(limits.maxBytes));
        }
    });
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, &loop, [&] {
        if (monitor.stop.stop_requested()) {
            giveUp({.message = "the download was cancelled", .cancelled = true});
        } else if (std::chrono::steady_clock::now() - lastHeard > limits.patience) {
            giveUp({fmt::format("the download stalled: {} sent nothing for {:g} s. Try again later",
                                reply->url().host().toStdString(),
                                std::chrono::duration<double>(limits.patience).count())});
        }
    });
    QObject::connect(reply.get(), &QNetworkReply::finished, &loop, &QEventLoop::quit);
    watch.start(std::chrono::milliseconds(25));
    loop.exec();
    reply->disconnect(&loop);

    if (failure) {
        reply->abort();
        return *failure;
    }
    if (status() >= 400 || (reply->error() == QNetworkReply::NoError && status() != 200)) {
        return FetchFailure{fmt::format("the server answered {}{}", status(), remedyFor(status())), status()};
    }
    if (reply->error() != QNetworkReply::NoError) {
        return FetchFailure{causeOf(*reply, body.size())};
    }
    return Fetched{std::move(body), reply->url().toEncoded().toStdString()};
}

} // namespace ks
