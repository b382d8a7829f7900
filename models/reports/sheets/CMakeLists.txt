kernelscope_library(sheets PCH std PUBLIC kernelscope_reports)
