kernelscope_library(records PCH std
    PUBLIC fmt::fmt
    PRIVATE nlohmann_json::nlohmann_json OpenSSL::Crypto simdjson::simdjson)
