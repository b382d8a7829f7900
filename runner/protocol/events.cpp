#include "runner/protocol/events.h"

#include "models/base/json_writing.h"
#include "models/base/text.h"
#include "runner/protocol/decoding.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace ks::runner {
namespace {

constexpr std::string_view eventStart = R"({"protocol":)";
constexpr std::array<std::string_view, std::variant_size_v<Event>> eventNames{
    "started", "devices", "device", "progress", "log", "kernels", "case", "finished"};

JsonObject bodyOf(const Started& started) {
    return JsonObject()
        .add("harness", started.harness)
        .add("version", started.version)
        .add("timer", started.timer)
        .add("compiler", started.compiler)
        .add("timerNote", started.timerNote);
}

JsonObject bodyOf(const KernelList& list) {
    return JsonObject().add("kernels", objectsOf(list.kernels));
}

JsonObject bodyOf(const Progress& progress) {
    return JsonObject().add("phase", nameOf(progress.phase)).add("case", progress.caseNumber);
}

JsonObject bodyOf(const LogLine& line) {
    return JsonObject().add("text", line.text);
}

JsonObject bodyOf(const Verdict& verdict) {
    return JsonObject().add("outcome", nameOf(verdict.outcome)).add("message", verdict.message);
}

JsonObject bodyOf(const auto& shared) {
    return objectOf(shared);
}

DeviceInfo decodeDevice(const Field& field) {
    return {.index = field.required("index").integer(notNegative).value_or(0),
            .name = field.required("name").text(),
            .architecture = field.nullable("architecture").optionalText(),
            .pciBusId = field.nullable("pciBusId").optionalText(),
            .memoryBytes = field.nullable("memoryBytes").integer(),
            .driver = field.nullable("driver").optionalText(),
            .maxClockMhz = field.nullable("maxClockMhz").integer()};
}

KernelResources decodeKernel(const Field& field) {
    const auto amount = [&](const char* name) {
        return field.required(name).integer(notNegative).value_or(0);
    };
    return {field.required("name").text(),
            field.required("architecture").text(),
            amount("registers"),
            amount("spillBytes"),
            amount("stackBytes"),
            amount("sharedBytes"),
            field.nullable("occupancy").number(proportion),
            field.nullable("blockThreads").integer(),
            field.required("blockIsStated").boolean().value_or(false)};
}

CaseResult decodeCaseResult(const Field& field) {
    CaseResult result{
        .number = field.required("case").integer(positive).value_or(0),
        .axes = decodeAxes(field.required("axes")),
        .status = static_cast<Status>(field.required("status").indexIn(statusNames).value_or(0)),
        .message = field.optional("message").text(),
        .maxAbsoluteError = field.nullable("maxAbsoluteError").number(),
        .maxRelativeError = field.nullable("maxRelativeError").number(),
        .matchedRatio = field.nullable("matchedRatio").number(),
        .latencyNs = field.nullable("latencyNs").number(positive),
        .clocks = {field.nullable("smClockMhz").integer(), field.nullable("memoryClockMhz").integer(),
                   field.nullable("throttling").optionalText()}};
    for (const auto& sample : field.optional("samplesNs").items()) {
        result.samplesNs.push_back(sample.number(notNegative).value_or(0));
    }
    return result;
}

std::optional<Event> decodeEvent(const Field& field) {
    const auto name = field.required("event").text();
    if (name == "started") {
        return Started{field.required("harness").text(),
                       field.nullable("version").optionalText(),
                       field.required("timer").text(),
                       field.nullable("compiler").optionalText(),
                       {},
                       field.nullable("timerNote").optionalText()};
    }
    if (name == "kernels") {
        KernelList list;
        for (const auto& kernel : field.required("kernels").items()) {
            list.kernels.push_back(decodeKernel(kernel));
        }
        return list;
    }
    if (name == "devices") {
        DeviceList list{.reason = field.nullable("reason").optionalText()};
        for (const auto& device : field.required("devices").items()) {
            list.devices.push_back(decodeDevice(device));
        }
        return list;
    }
    if (name == "device") {
        return decodeDevice(field);
    }
    if (name == "progress") {
        const auto phase = enumNamed<Phase>(phaseNames, field.required("phase").text());
        return phase ? std::optional<Event>(Progress{*phase, field.nullable("case").integer()})
                     : std::nullopt;
    }
    if (name == "log") {
        return LogLine{field.required("text").text()};
    }
    if (name == "case") {
        return decodeCaseResult(field);
    }
    if (name == "finished") {
        return Verdict{static_cast<Outcome>(field.required("outcome").indexIn(outcomeNames).value_or(0)),
                       field.required("message").text()};
    }
    return std::nullopt;
}

} // namespace

JsonObject objectOf(const DeviceInfo& device) {
    return JsonObject()
        .add("index", device.index)
        .add("name", device.name)
        .add("architecture", device.architecture)
        .add("pciBusId", device.pciBusId)
        .add("memoryBytes", device.memoryBytes)
        .add("driver", device.driver)
        .add("maxClockMhz", device.maxClockMhz);
}

JsonObject objectOf(const DeviceList& list) {
    std::vector<JsonObject> devices(list.devices.size());
    std::ranges::transform(list.devices, devices.begin(),
                           [](const DeviceInfo& one) { return objectOf(one); });
    return JsonObject().add("devices", devices).add("reason", list.reason);
}

JsonObject objectOf(const CaseResult& result) {
    const auto quartiles = quartilesOf(result.samplesNs);
    return JsonObject()
        .add("case", result.number)
        .add("axes", objectOf(result.axes))
        .add("status", ks::nameOf(result.status))
        .add("message", result.message)
        .add("maxAbsoluteError", result.maxAbsoluteError)
        .add("maxRelativeError", result.maxRelativeError)
        .add("matchedRatio", result.matchedRatio)
        .add("latencyNs", result.latencyNs)
        .add("lowerQuartileNs", quartiles ? std::optional(quartiles->lower) : std::nullopt)
        .add("upperQuartileNs", quartiles ? std::optional(quartiles->upper) : std::nullopt)
        .add("smClockMhz", result.clocks.smMhz)
        .add("memoryClockMhz", result.clocks.memoryMhz)
        .add("throttling", result.clocks.throttling)
        .add("samplesNs", result.samplesNs);
}

std::vector<JsonObject> objectsOf(const std::vector<KernelResources>& kernels) {
    std::vector<JsonObject> objects(kernels.size());
    std::ranges::transform(kernels, objects.begin(), [](const KernelResources& kernel) {
        return JsonObject()
            .add("name", kernel.name)
            .add("architecture", kernel.architecture)
            .add("registers", kernel.registers)
            .add("spillBytes", kernel.spillBytes)
            .add("stackBytes", kernel.stackBytes)
            .add("sharedBytes", kernel.sharedBytes)
            .add("occupancy", kernel.occupancy)
            .add("blockThreads", kernel.blockThreads)
            .add("blockIsStated", kernel.blockIsStated);
    });
    return objects;
}

std::string eventLine(const Event& event) {
    const auto body = std::visit([](const auto& alternative) { return bodyOf(alternative).text(); }, event);
    return fmt::format(R"({}{},"event":"{}",{})", eventStart, protocolVersion, eventNames[event.index()],
                       body.substr(1));
}

Result<std::optional<Event>, std::string> parseEvent(std::string_view line) {
    std::optional<Event> event;
    if (!line.starts_with(eventStart)) {
        return event;
    }
    const auto decoded = decodeDocument({line}, [&](const Field& root) {
        const Field version = root.required("protocol");
        if (version.integer(positive) > protocolVersion) {
            version.fail("the harness is newer than this Kernelscope; update it");
        }
        event = decodeEvent(root);
    });
    if (!decoded) {
        return decoded.error().message;
    }
    return event;
}

std::optional<LogLine> LogLimiter::pass(std::string_view line) {
    constexpr std::size_t longestLine = 4000;
    constexpr std::size_t costOfALine = 40;
    if (left_ == 0) {
        return std::nullopt;
    }
    left_ -= std::min(left_, std::min(line.size(), longestLine) + costOfALine);
    if (left_ == 0) {
        return LogLine{"(the rest of this output is left out)"};
    }
    return LogLine{std::string(line.substr(0, longestLine)) + (line.size() > longestLine ? "…" : "")};
}

} // namespace ks::runner
