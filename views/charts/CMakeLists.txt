kernelscope_library(charts MOC PCH widgets PUBLIC kernelscope_common PRIVATE Qt6::Charts Qt6::Svg)
