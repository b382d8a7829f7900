kernelscope_library(details MOC PCH widgets PUBLIC kernelscope_dialogs)
