kernelscope_library(system PCH std PUBLIC kernelscope_base Threads::Threads)
