# Built in every configuration, so that it is checked. Only a build with ThreadSanitizer links it.
add_library(qt_handoffs OBJECT qt_handoffs.cpp)
target_link_libraries(qt_handoffs PRIVATE Qt6::Core)
target_compile_options(qt_handoffs PRIVATE ${KERNELSCOPE_WARNINGS})
target_link_options(qt_handoffs INTERFACE
    LINKER:--wrap=_ZN11QThreadPool5startESt8functionIFvvEEi
    LINKER:--wrap=_ZN11QThreadPool8tryStartESt8functionIFvvEE
    LINKER:--wrap=_ZN11QThreadPool11waitForDoneEi
    LINKER:--wrap=_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv)
