set(headers ${PROJECT_SOURCE_DIR}/runtime/include)
syclect_add_sycl_program(api-queues Inputs/queues.cpp
  FLAGS -O0 -Wall -Wextra -Werror -I${headers} -L${CMAKE_LIBRARY_OUTPUT_DIRECTORY}
    -Wl,-rpath,${CMAKE_LIBRARY_OUTPUT_DIRECTORY} -lsyclect
  DEPENDS syclect ${headers}/syclect/syclect.h ${headers}/syclect/syclect.hpp
    ${headers}/syclect/sycl.hpp)
