# Kernels are compiled once, and each test links them in its own ways.
syclect_add_sycl_program(inspect-plain.o Inputs/plain.cpp FLAGS -c -fPIC -O1
  -Wno-unused-command-line-argument)
syclect_add_sycl_program(inspect-recorded.o Inputs/recorded.cpp
  FLAGS -c -fPIC -O1 -w -Xclang -load -Xclang $<TARGET_FILE:syclect-plugin>
    -fplugin-arg-syclect-cache-size=0
  DEPENDS syclect-plugin)

add_library(program-report MODULE Inputs/Report.cpp)
target_link_libraries(program-report PRIVATE syclect-program)
set_target_properties(program-report PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
syclect_link_private_cxx_runtime(program-report)
