#include "models/online/catalog_download.h"

#include "models/base/field.h"
#include "models/base/json_parser.h"
#include "models/base/text.h"

#include <QUrl>
#include <fmt/format.h>

#include <algorithm>

namespace ks {
namespace {

constexpr double maxExportBytes = 2048.0 * mebibyte;

/// What `latest.json` says.
struct Latest {
    std::string file;
    std::optional<std::string> url;
    Digest sha256;
    std::int64_t sizeBytes = 0;
};

Result<Latest, std::string> parseLatest(std::string_view text) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    text.remove_prefix(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
    JsonParser parser;
    const auto root = parser.parse(text);
    if (!root) {
        return std::string("it is not JSON");
    }
    Findings findings;
    const Field field(*root, findings);
    Latest latest{field.required("file").text(rules::upTo(255)), field.nullable("url").optionalText()};
    latest.sizeBytes = field.required("sizeBytes").integer({1, maxExportBytes}).value_or(0);
    const auto sha256 =
        Digest::parse("sha256:" + replaced(lowered(field.required("sha256").text()), digestScheme, ""));
    if (!findings.errors.empty()) {
        const auto& error = findings.errors.front();
        return joined({pointerTo(**root, *error.at).value_or(""), error.text}, ": ");
    }
    if (!sha256) {
        return std::string("its sha256 is not 64 hex digits");
    }
    latest.sha256 = *sha256;
    return latest;
}

/// A mirror's `latest.json` still names the original, so the copy beside it is tried first.
std::vector<std::string> placesOf(const Latest& latest, const std::string& address) {
    const QUrl base(QString::fromStdString(address));
    const QUrl beside = base.resolved(QUrl("./" + QString::fromStdString(percentEncoded(latest.file))));
    const QUrl named = base.resolved(QUrl(QString::fromStdString(latest.url.value_or(""))));
    const auto textOf = [](const QUrl& url) { return url.toEncoded().toStdString(); };
    if (!latest.url || (named.scheme() != "https" && named.scheme() != base.scheme())) {
        return {textOf(beside)};
    }
    return named.authority() == base.authority() ? std::vector{textOf(named)}
                                                 : std::vector{textOf(beside), textOf(named)};
}

Problem refusal(const std::string& address, const std::string& cause) {
    return {.file = address, .message = cause + ". The library is as it was"};
}

Result<CatalogDownload> ended(const std::string& address, const FetchFailure& failure) {
    return failure.cancelled ? Result<CatalogDownload>(CatalogDownload()) : refusal(address, failure.message);
}

} // namespace

Result<CatalogDownload> downloadCatalog(const CatalogRequest& request, const Monitor& monitor) {
    const auto index = fetch(request.address, {.patience = request.patience}, {monitor.stop});
    if (!index) {
        return ended(request.address, index.error());
    }
    const auto latest = parseLatest(index->body);
    if (!latest) {
        return refusal(
            request.address,
            fmt::format("this is not a catalog's latest.json ({}). Check the address", latest.error()));
    }
    const auto name = fmt::format("{} (sha256:{})", latest->file, latest->sha256.brief());
    if (std::ranges::any_of(request.imported, [&](const ImportEntry& entry) {
            return entry.file == name && entry.readWhole;
        })) {
        return CatalogDownload{CatalogDownload::Outcome::UpToDate, {name}};
    }

    const auto places = placesOf(*latest, index->address);
    const FetchLimits limits{static_cast<std::size_t>(latest->sizeBytes), request.patience};
    auto place = places.begin();
    auto file = fetch(*place, limits, monitor);
    if (!file && file.error().httpStatus == 404 && place + 1 != places.end()) {
        file = fetch(*++place, limits, monitor);
    }
    if (!file) {
        return ended(*place, file.error());
    }
    if (std::ssize(file->body) != latest->sizeBytes) {
        return refusal(*place, fmt::format("the download has {}, but latest.json says {}. Try again",
                                           counted(std::ssize(file->body), "byte"),
                                           groupedDigits(latest->sizeBytes)));
    }
    if (const auto actual = Digest::of(file->body); actual != latest->sha256) {
        return refusal(
            *place,
            fmt::format(
                "wrong checksum: the download's SHA-256 is {}, but latest.json says {}. Try again later",
                actual.hex(), latest->sha256.hex()));
    }
    return CatalogDownload{CatalogDownload::Outcome::Downloaded, Input::text(name, std::move(file->body))};
}

} // namespace ks
