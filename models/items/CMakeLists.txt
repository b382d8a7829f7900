kernelscope_library(items MOC PCH qtcore
    PUBLIC kernelscope_library kernelscope_search Qt6::Core
    PRIVATE kernelscope_resources)
