kernelscope_library(panes MOC PCH widgets PUBLIC kernelscope_charts)
