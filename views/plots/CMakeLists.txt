kernelscope_library(plots PCH widgets PUBLIC kernelscope_charts)
