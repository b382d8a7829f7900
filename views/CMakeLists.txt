add_subdirectory(common)
add_subdirectory(charts)
add_subdirectory(panes)
