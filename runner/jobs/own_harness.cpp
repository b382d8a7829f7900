#include "runner/jobs/own_harness.h"

#include "runner/system/process.h"

#include <fmt/format.h>
#include <zlib.h>

namespace ks::runner {
namespace {

constexpr std::string_view versionLine = "kernelscope-harness " KERNELSCOPE_VERSION;

// Jobs may arrive together, and a running harness starts its own file again for each case. So the kept copy
// gets its name in one step, and a good one is never replaced. Where the home folder is read-only or may hold
// no programs, the job's own copy runs.
constexpr std::string_view searching = R"sh({{
    isOurs() {{ [ "$(sha256sum <"$1")" = '{digest}  -' ] && "$1" --version >/dev/null; }}
    installed=
    if {installed}; then installed=$program; fi
    kept=${{XDG_CACHE_HOME:-$HOME/.cache}}/kernelscope/harness/{digest}
    program=$kept/kernelscope-harness
    if [ -n "$installed" ] && [ "$("$installed" --version 2>/dev/null)" = '{version}' ]; then
        program=$installed
    elif ! isOurs "$program" 2>/dev/null; then
        [ -e "$job/harness.gz" ] || {{ mark '{wanted}'; exit 1; }}
        gzip -dc "$job/harness.gz" >"$job/kernelscope-harness" && chmod 700 "$job/kernelscope-harness"
        (
            umask 077
            [ ! -e "$program" ] || isOurs "$program" || rm -f "$program"
            mkdir -p "$kept" && copy=$(mktemp "$kept/new.XXXXXX") || exit
            cp -p "$job/kernelscope-harness" "$copy" && ln "$copy" "$program"
            rm -f "$copy"
        ) 2>/dev/null
        if isOurs "$program" 2>/dev/null; then
            echo "The harness was sent with the job, and is kept in $kept"
        else
            rm -f "$program" 2>/dev/null
            program=$job/kernelscope-harness
            if ! isOurs "$program" 2>"$job/cause"; then
                mark "{unfit}$(uname -m): $(sed -n '1{{s/.*kernelscope-harness: //;p;}}' "$job/cause")"
                program=$installed
            fi
        fi
    fi
    [ -n "$program" ]
}})sh";

std::vector<std::string> harnessPlaces() {
    if (const char* named = std::getenv("KERNELSCOPE_HARNESS")) {
        return {named};
    }
    const std::string name = programOf(HarnessKind::Native);
    const char* home = std::getenv("HOME");
    return {thisProgram().replace_filename(name), name,
            fmt::format("{}/.local/bin/{}", home != nullptr ? home : "", name)};
}

std::string gzipped(std::string_view content) {
    constexpr int withGzipHeader = MAX_WBITS + 16;
    z_stream stream{};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, withGzipHeader, MAX_MEM_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK) {
        throw std::bad_alloc();
    }
    std::string packed(deflateBound(&stream, content.size()), '\0');
    stream.next_in = reinterpret_cast<const Bytef*>(content.data());
    stream.avail_in = static_cast<uInt>(content.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

} // namespace

std::optional<OwnHarness> OwnHarness::find() {
    for (const auto& place : harnessPlaces()) {
        const auto path = findProgram(place);
        if (path && outputOf({*path, "--version"}) == std::vector{std::string(versionLine)}) {
            if (auto content = readBytes(*path)) {
                return OwnHarness(std::move(*content));
            }
        }
    }
    return std::nullopt;
}

std::string OwnHarness::search(const std::string& installed) const {
    return fmt::format(searching, fmt::arg("installed", installed), fmt::arg("version", versionLine),
                       fmt::arg("digest", Digest::of(content_).hex()), fmt::arg("wanted", wanted),
                       fmt::arg("unfit", unfit));
}

JobFile OwnHarness::file() const {
    return {"../harness.gz", gzipped(content_)};
}

} // namespace ks::runner
