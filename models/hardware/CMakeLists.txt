kernelscope_library(hardware PCH std PUBLIC kernelscope_base)
