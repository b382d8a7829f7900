kernelscope_library(trials PCH std PUBLIC kernelscope_catalog PRIVATE Boost)
