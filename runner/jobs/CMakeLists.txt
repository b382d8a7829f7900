kernelscope_library(jobs PCH std PUBLIC kernelscope_protocol kernelscope_formats kernelscope_reports
    PRIVATE kernelscope_library kernelscope_sheets LibXml2::LibXml2 nlohmann_json::nlohmann_json OpenSSL::Crypto
        ZLIB::ZLIB)
target_compile_definitions(kernelscope_jobs PRIVATE KERNELSCOPE_VERSION="${PROJECT_VERSION}" ZLIB_CONST)
