# utils/dev passes this file as CMAKE_PROJECT_Syclect_INCLUDE. Parsing the same
# library headers takes most of the time of a build and of clang-tidy, so here
# they are parsed once, and the sources of a target are compiled as one file. A
# plain build does without, which keeps each file's own includes honest.

function(syclect_collect_targets folder result)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  get_directory_property(children DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(child ${children})
    syclect_collect_targets(${child} nested)
    list(APPEND targets ${nested})
  endforeach()
  set(${result} ${targets} PARENT_SCOPE)
endfunction()

function(syclect_precompile)
  syclect_collect_targets(${PROJECT_SOURCE_DIR} targets)
  set(source ${PROJECT_BINARY_DIR}/Precompiled.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "int main() {}\n")
  set(headers <algorithm> <chrono> <functional> <map> <memory> <optional> <set>
    <span> <string> <unordered_map> <variant> <vector> <fmt/core.h>
    <nlohmann/json.hpp>)

  # A header that was compiled for a library does not serve an executable.
  add_library(precompiled-library STATIC EXCLUDE_FROM_ALL ${source})
  add_executable(precompiled-program EXCLUDE_FROM_ALL ${source})
  set_target_properties(precompiled-program PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/CMakeFiles)
  target_precompile_headers(precompiled-library PRIVATE ${headers})
  target_precompile_headers(precompiled-program PRIVATE ${headers})
  if(SYCLECT_BUILD_TESTS)
    target_precompile_headers(precompiled-program PRIVATE <gmock/gmock.h>)
    target_compile_definitions(precompiled-program PRIVATE GTEST_HAS_PTHREAD=1)
  endif()

  foreach(target ${targets})
    get_target_property(type ${target} TYPE)
    get_target_property(own ${target} PRECOMPILE_HEADERS)
    get_target_property(reused ${target} PRECOMPILE_HEADERS_REUSE_FROM)
    get_target_property(sources ${target} SOURCES)
    if(own OR reused OR type MATCHES "INTERFACE|UTILITY"
       OR NOT sources MATCHES "\\.cpp" OR sources MATCHES "\\.c(;|$)")
      continue()
    endif()
    get_target_property(unity ${target} UNITY_BUILD)
    if(unity MATCHES NOTFOUND)
      set_target_properties(${target} PROPERTIES
        UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    endif()
    if(type STREQUAL EXECUTABLE)
      target_precompile_headers(${target} REUSE_FROM precompiled-program)
    else()
      target_precompile_headers(${target} REUSE_FROM precompiled-library)
    endif()
  endforeach()
endfunction()

if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  cmake_language(DEFER CALL syclect_precompile)
endif()
