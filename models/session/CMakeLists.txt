kernelscope_library(session MOC PCH qtcore
    PUBLIC kernelscope_library kernelscope_limits kernelscope_search Qt6::Core
    PRIVATE kernelscope_online kernelscope_resources)
