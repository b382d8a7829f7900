kernelscope_library(gui MOC PCH widgets PUBLIC kernelscope_panes)
kernelscope_program(kernelscope kernelscope_gui)
