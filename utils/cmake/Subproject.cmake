# Syclect under FetchContent or add_subdirectory.
#
# The parent's compiler and flags are for SYCL code. With them, the runtime
# would depend on the very libraries that it has to come before. So Syclect is
# built as a project of its own, with the system's compiler, and then used as an
# installed package.

set(SYCLECT_CMAKE_ARGS "" CACHE STRING
  "Arguments with which to configure Syclect's own build")

function(_syclect_run_cmake)
  execute_process(
    COMMAND ${CMAKE_COMMAND} -E env --unset=CC --unset=CXX --unset=CFLAGS
      --unset=CXXFLAGS --unset=LDFLAGS --unset=DESTDIR ${CMAKE_COMMAND} ${ARGN}
    OUTPUT_VARIABLE log ERROR_VARIABLE log RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(NOTICE "${log}")
    message(FATAL_ERROR "Syclect's own build failed; its output is above")
  endif()
endfunction()

set(build ${CMAKE_CURRENT_BINARY_DIR}/build)
set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
cmake_host_system_information(RESULT jobs QUERY NUMBER_OF_LOGICAL_CORES)
if(DEFINED ENV{CMAKE_BUILD_PARALLEL_LEVEL})
  set(jobs $ENV{CMAKE_BUILD_PARALLEL_LEVEL})
endif()

if(NOT EXISTS ${prefix})
  message(STATUS "Building Syclect, which takes some minutes the first time")
endif()
_syclect_run_cmake(-S ${CMAKE_CURRENT_SOURCE_DIR} -B ${build}
  -G ${CMAKE_GENERATOR} -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}
  ${SYCLECT_CMAKE_ARGS})
_syclect_run_cmake(--build ${build} --config Release --parallel ${jobs})
_syclect_run_cmake(--install ${build} --prefix ${prefix})
include(${prefix}/lib/cmake/Syclect/SyclectConfig.cmake)

# What syclect_enable installs beside the parent's programs.
set(bundle ${CMAKE_CURRENT_BINARY_DIR}/bundle)
_syclect_run_cmake(--install ${build} --prefix ${bundle} --component runtime)
set_property(TARGET Syclect::runtime PROPERTY SYCLECT_BUNDLE ${bundle})
