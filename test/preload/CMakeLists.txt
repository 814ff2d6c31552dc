syclect_add_sycl_program(libquery.so Inputs/query.cpp FLAGS -O0 -fPIC -shared)

# DT_RPATH, not DT_RUNPATH, so that it holds for dlopen under a sanitizer too.
add_executable(host Inputs/host.cpp)
target_link_libraries(host PRIVATE ${CMAKE_DL_LIBS})
target_link_options(host PRIVATE LINKER:--disable-new-dtags)
set_target_properties(host PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/programs
  BUILD_RPATH "${PROJECT_BINARY_DIR}/test/programs;${SYCLECT_SYCL_ROOT}/lib")
