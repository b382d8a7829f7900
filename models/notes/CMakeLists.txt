kernelscope_library(notes PCH std PUBLIC kernelscope_hardware)
