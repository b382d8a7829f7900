kernelscope_library(items MOC PCH qtcore PUBLIC kernelscope_session kernelscope_sheets)
