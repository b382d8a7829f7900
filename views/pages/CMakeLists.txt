kernelscope_library(pages MOC PCH widgets PUBLIC kernelscope_dialogs)
