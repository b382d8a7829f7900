kernelscope_library(reports PCH std PUBLIC kernelscope_limits)
