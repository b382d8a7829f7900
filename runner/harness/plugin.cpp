#include "runner/harness/plugin.h"

#include "models/base/text.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>

namespace ks::runner {
namespace {

std::string& explanation() {
    static std::string text;
    return text;
}

template <class Item>
std::vector<const Item*> pointersTo(const std::vector<Item>& items) {
    std::vector<const Item*> pointers(items.size());
    std::ranges::transform(items, pointers.begin(), [](const Item& item) { return &item; });
    return pointers;
}

std::int32_t countOf(const auto& items) {
    return static_cast<std::int32_t>(items.size());
}

} // namespace

template <class Pointer>
Pointer Plugin::find(const char* name) const {
    return reinterpret_cast<Pointer>(dlsym(library_, name));
}

// The library is never closed: work that it queued may still be running.
Plugin::Plugin(const std::filesystem::path& library, std::string source, Status failure,
               const ResolvedCase& item)
    : source_(std::move(source)), failure_(failure),
      library_(dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL)) {
    if (library_ == nullptr) {
        throw UnusablePlugin(fmt::format("{} compiled, but doesn't load: {}", source_, dlerror()));
    }
    const auto version = find<int (*)()>("ks_plugin_version");
    run_ = find<Function>("ks_run");
    if (version == nullptr || run_ == nullptr) {
        throw UnusablePlugin(source_ + " must include kernelscope_plugin.h and define ks_run");
    }
    if (version() > KS_PLUGIN_VERSION) {
        throw UnusablePlugin(source_ +
                             " uses a kernelscope_plugin.h that is newer than this harness. Update it");
    }
    prepareInputs_ = find<Function>("ks_prepare_inputs");
    launchError_ = find<const char* (*)()>("ks_launch_error");

    for (const auto* list : {&item.inputs, &item.outputs}) {
        for (const auto& tensor : *list) {
            tensors_.push_back({tensor.name.c_str(), nullptr, tensor.dtype->code, countOf(tensor.shape),
                                tensor.shape.data(), tensor.strides.data(), tensor.elements,
                                static_cast<std::int64_t>(tensor.bytes())});
        }
    }
    for (const auto& scalar : item.scalars) {
        scalars_.push_back({scalar.name.c_str(), scalar.dtype->code, scalar.value,
                            static_cast<std::int64_t>(std::clamp(scalar.value, -9e18, 9e18))});
    }
    for (const auto& axis : item.axes) {
        scalars_.push_back({axis.name.c_str(), KS_INT64, static_cast<double>(axis.value), axis.value});
    }
    tensorPointers_ = pointersTo(tensors_);
    scalarPointers_ = pointersTo(scalars_);
    call_ = {.version = KS_PLUGIN_VERSION,
             .input_count = countOf(item.inputs),
             .output_count = countOf(item.outputs),
             .scalar_count = countOf(item.scalars),
             .axis_count = countOf(item.axes),
             .inputs = tensorPointers_.data(),
             .outputs = tensorPointers_.data() + item.inputs.size(),
             .scalars = scalarPointers_.data(),
             .axes = scalarPointers_.data() + item.scalars.size(),
             .explain = [](const char* why) { explanation() = why != nullptr ? why : ""; }};
}

bool Plugin::asksForHost() {
    const auto function = find<Function>("ks_runs_on_host");
    return function != nullptr && function(&call_) != 0;
}

std::size_t Plugin::place(std::optional<void*> stream) {
    call_.on_host = stream ? 0 : 1;
    call_.stream = stream.value_or(nullptr);
    const auto function = find<std::size_t (*)(const ks_call*)>("ks_workspace_bytes");
    call_.workspace_bytes = function != nullptr ? function(&call_) : 0;
    if (call_.workspace_bytes > std::size_t{1} << 48U) {
        throw CaseFailure(Status::ResourceExceeded,
                          fmt::format("{} asks for a workspace of {} bytes", source_, call_.workspace_bytes));
    }
    return call_.workspace_bytes;
}

void Plugin::setUp(std::byte* workspace) {
    call_.workspace = workspace;
    if (const auto function = find<Function>("ks_setup")) {
        invoke(function, call_);
    }
}

void Plugin::prepareInputs(const std::vector<std::byte*>& onHost, std::uint64_t seed) {
    for (std::size_t i = 0; i < tensors_.size(); ++i) {
        tensors_[i].data = i < onHost.size() ? onHost[i] : nullptr;
    }
    ks_call call = call_;
    call.on_host = 1;
    call.workspace = nullptr;
    call.workspace_bytes = 0;
    call.seed = seed;
    invoke(prepareInputs_, call);
}

void Plugin::run(const Addresses& addresses, std::uint64_t seed) {
    const std::size_t inputs = addresses.inputs.size();
    for (std::size_t i = 0; i < tensors_.size(); ++i) {
        tensors_[i].data = i < inputs ? addresses.inputs[i] : addresses.outputs[i - inputs];
    }
    call_.seed = seed;
    invoke(run_, call_);
}

void Plugin::invoke(Function function, const ks_call& call) {
    int status = KS_FAILED;
    explanation().clear();
    try {
        status = function(&call);
    } catch (const std::exception& error) {
        explanation() = error.what();
    }
    if (status == KS_NOT_WRITTEN) {
        throw UnusablePlugin(source_ + " is not written yet: it returns KS_NOT_WRITTEN");
    }
    const char* refusal = call.on_host == 0 && launchError_ != nullptr ? launchError_() : nullptr;
    if (status != KS_OK || refusal != nullptr) {
        const auto cause = joined({explanation(), refusal != nullptr ? refusal : ""}, ": ");
        throw CaseFailure(failure_,
                          fmt::format("{} failed: {}", source_,
                                      cause.empty() ? fmt::format("it returned {}", status) : cause));
    }
}

} // namespace ks::runner
