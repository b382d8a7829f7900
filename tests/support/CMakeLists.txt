kernelscope_library(support PCH std PUBLIC kernelscope_library kernelscope_reports nlohmann_json::nlohmann_json
    PRIVATE Protozero)
