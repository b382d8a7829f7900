kernelscope_library(serving PCH std PUBLIC kernelscope_catalog)
