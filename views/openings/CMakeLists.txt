kernelscope_page(openings)
