kernelscope_library(items MOC PCH qtcore
    PUBLIC kernelscope_search kernelscope_sheets Qt6::Core
    PRIVATE kernelscope_online kernelscope_resources)
