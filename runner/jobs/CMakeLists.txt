kernelscope_library(jobs PCH std PUBLIC kernelscope_protocol kernelscope_formats kernelscope_reports PRIVATE OpenSSL::Crypto)
