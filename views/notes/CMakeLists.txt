kernelscope_page(notes)
