// What libFuzzer calls: fuzzer --target=NAME [--seeds=FOLDER] [libFuzzer's own arguments]
#include "tests/fuzz/targets.h"

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>

namespace {

const ks::test::FuzzTarget* target = nullptr;

std::string_view valueOf(std::string_view option, std::span<char* const> arguments) {
    const auto found = std::ranges::find_if(
        arguments, [&](std::string_view argument) { return argument.starts_with(option); });
    return found != arguments.end() ? std::string_view(*found).substr(option.size()) : "";
}

} // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** values) {
    const std::span arguments(*values, static_cast<std::size_t>(*count));
    const auto targets = ks::test::fuzzTargets();
    const auto named =
        std::ranges::find(targets, valueOf("--target=", arguments), &ks::test::FuzzTarget::name);
    if (named == targets.end()) {
        for (const auto& known : targets) {
            std::cout << known.name << '\n';
        }
        std::exit(2);
    }
    target = &*named;
    if (const std::filesystem::path folder = valueOf("--seeds=", arguments); !folder.empty()) {
        std::filesystem::create_directories(folder);
        int number = 0;
        for (const auto& seed : target->seeds()) {
            std::ofstream(folder / ("seed-" + std::to_string(++number)), std::ios::binary) << seed;
        }
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t count) {
    target->run({reinterpret_cast<const char*>(bytes), count});
    return 0;
}
