kernelscope_library(jobs PCH std PUBLIC kernelscope_protocol kernelscope_analysis PRIVATE OpenSSL::Crypto)
