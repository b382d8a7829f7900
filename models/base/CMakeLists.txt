kernelscope_library(base PCH std
    PUBLIC fmt::fmt Threads::Threads
    PRIVATE Boost nlohmann_json::nlohmann_json OpenSSL::Crypto PkgConfig::Utf8proc simdjson::simdjson)
