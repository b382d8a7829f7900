kernelscope_library(jobs PCH std PUBLIC kernelscope_protocol kernelscope_formats kernelscope_reports
    PRIVATE kernelscope_library kernelscope_sheets LibXml2::LibXml2 nlohmann_json::nlohmann_json OpenSSL::Crypto)
