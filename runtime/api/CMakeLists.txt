syclect_add_library(catalog Catalog.cpp LINK syclect-plan syclect-selector)
target_include_directories(syclect-catalog PUBLIC ../include)

# Objects, since nothing in libsyclect.so refers to them.
add_library(syclect-api OBJECT Api.cpp Barrier.cpp)
target_link_libraries(syclect-api PUBLIC syclect-catalog syclect-probe)
add_dependencies(syclect-api syclect-probe-helper)
