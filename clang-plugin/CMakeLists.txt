# The plugin and the tool behind "syclect check".

set(SYCLECT_CLANG_VERSION 22 CACHE STRING
  "The major version of the Clang to build the plugin against: 19 or 22")
find_program(SYCLECT_LLVM_CONFIG_${SYCLECT_CLANG_VERSION}
  NAMES llvm-config-${SYCLECT_CLANG_VERSION} llvm-config REQUIRED)
execute_process(
  COMMAND ${SYCLECT_LLVM_CONFIG_${SYCLECT_CLANG_VERSION}}
    --version --includedir --libdir
  OUTPUT_VARIABLE answers OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" answers "${answers}")
list(POP_FRONT answers llvm_version llvm_includes llvm_libraries)

add_library(syclect-clang-headers INTERFACE)
target_include_directories(syclect-clang-headers SYSTEM INTERFACE
  ${llvm_includes})
target_include_directories(syclect-clang-headers INTERFACE
  ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(syclect-clang-headers INTERFACE syclect-model)

# Clang's headers take several seconds for each source file, so they are
# compiled once. Without a time stamp, ccache can serve the result.
set(clang_only $<CXX_COMPILER_ID:Clang,IntelLLVM>)
target_compile_options(syclect-clang-headers INTERFACE
  "$<${clang_only}:SHELL:-Xclang -fno-pch-timestamp>")
file(CONFIGURE OUTPUT Precompiled.cpp CONTENT "")
syclect_add_library(precompiled ${CMAKE_CURRENT_BINARY_DIR}/Precompiled.cpp
  LINK syclect-clang-headers)
target_precompile_headers(syclect-precompiled PRIVATE Precompiled.h)

# syclect_add_clang_library(<name> <source>... [LINK <library>...])
# As syclect_add_library, for code that uses Clang.
function(syclect_add_clang_library name)
  syclect_add_library(${name} ${ARGN})
  target_link_libraries(syclect-${name} PUBLIC syclect-clang-headers)
  target_precompile_headers(syclect-${name} REUSE_FROM syclect-precompiled)
endfunction()

foreach(part checks requirements)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${part}/CMakeLists.txt)
    add_subdirectory(${part})
  endif()
endforeach()

syclect_add_clang_library(analysis Analysis.cpp
  LINK syclect-checks $<TARGET_NAME_IF_EXISTS:syclect-requirements>)

add_library(syclect-clang MODULE InProcess.cpp)
target_link_libraries(syclect-clang PRIVATE syclect-analysis)
target_precompile_headers(syclect-clang REUSE_FROM syclect-precompiled)
