kernelscope_library(cli PCH std
    PUBLIC kernelscope_library kernelscope_search
    PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
kernelscope_program(kernelscope-cli kernelscope_cli)
