kernelscope_library(system PCH std PUBLIC kernelscope_records Threads::Threads)
