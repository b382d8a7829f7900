kernelscope_library(support PCH std PUBLIC kernelscope_library nlohmann_json::nlohmann_json)
