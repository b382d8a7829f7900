kernelscope_library(common MOC PCH widgets PUBLIC kernelscope_items Qt6::Widgets PRIVATE Qt6::Svg)
