kernelscope_library(analysis PCH std PUBLIC kernelscope_records)
