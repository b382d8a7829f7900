kernelscope_library(online PCH qtcore PUBLIC kernelscope_library Qt6::Core PRIVATE Qt6::Network)
