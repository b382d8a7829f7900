kernelscope_library(gui MOC PCH widgets
    PUBLIC kernelscope_all_pages kernelscope_details kernelscope_frame kernelscope_publishing)
kernelscope_program(kernelscope kernelscope_gui)
