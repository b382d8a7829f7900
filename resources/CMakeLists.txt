add_library(kernelscope_resources OBJECT resources.qrc)
target_link_libraries(kernelscope_resources PRIVATE Qt6::Core)
set_target_properties(kernelscope_resources PROPERTIES AUTORCC ON)
# Nothing refers to the resources by symbol, so every program must be handed the object itself.
target_link_libraries(kernelscope_resources INTERFACE $<TARGET_OBJECTS:kernelscope_resources>)
