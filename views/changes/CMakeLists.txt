kernelscope_page(changes)
