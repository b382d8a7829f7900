add_library(kernelscope_all_pages INTERFACE)

# The page in the current folder. It also needs a line in app/gui/page_list.cpp.
function(kernelscope_page name)
    kernelscope_library(${name}_page MOC PCH widgets PUBLIC kernelscope_pages ${ARGN})
    target_link_libraries(kernelscope_all_pages INTERFACE kernelscope_${name}_page)
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}")
endforeach()
