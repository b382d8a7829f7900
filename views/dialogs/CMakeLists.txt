kernelscope_library(dialogs MOC PCH widgets PUBLIC kernelscope_common)
