kernelscope_library(dialogs PCH widgets PUBLIC kernelscope_common)
