syclect_add_sycl_program(list Inputs/list.cpp FLAGS -O0)

add_executable(vendor Inputs/vendor.cpp)
target_link_libraries(vendor PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(vendor PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/programs
  BUILD_RPATH ${SYCLECT_SYCL_ROOT}/lib)
