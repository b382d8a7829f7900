kernelscope_library(search PCH std PUBLIC kernelscope_catalog)
