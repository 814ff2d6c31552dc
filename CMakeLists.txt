cmake_minimum_required(VERSION 3.25)

# A parent project's compiler and flags (icpx -fsycl) are not ours to use.
if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  include(utils/cmake/Subproject.cmake)
  return()
endif()

project(Syclect VERSION 0.3.0 LANGUAGES C CXX
  DESCRIPTION "A compiler-integrated device selector for SYCL")

option(SYCLECT_BUILD_PLUGIN "Build the Clang plugin and 'syclect check'" ON)
option(SYCLECT_BUILD_TESTS "Build the tests, which need the SYCL test bed" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/utils/cmake)
include(AddSyclect)
include(Installing)

add_subdirectory(kernels)
add_subdirectory(runtime)
add_subdirectory(utils/syclect)
add_subdirectory(runtime/python)
if(SYCLECT_BUILD_PLUGIN)
  include(ChooseClang)
  add_subdirectory(clang-plugin)
endif()
include(Packaging)
if(SYCLECT_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
