kernelscope_page(standings)
