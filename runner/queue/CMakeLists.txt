kernelscope_library(queue MOC PCH qtcore PUBLIC kernelscope_jobs kernelscope_items)
