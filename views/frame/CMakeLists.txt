kernelscope_library(frame MOC PCH widgets PUBLIC kernelscope_pages)
