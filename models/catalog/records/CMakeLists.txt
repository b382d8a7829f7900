kernelscope_library(records PCH std PUBLIC kernelscope_hardware)
