kernelscope_library(limits PCH std PUBLIC kernelscope_trials)
