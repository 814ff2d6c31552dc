# The settings and helpers that all of Syclect's own targets share.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The build tree has the shape of an installed one.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(SYCLECT_LIBEXEC_DIR ${PROJECT_BINARY_DIR}/libexec)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
  -ffunction-sections -fdata-sections)
# GCC 12 sees an overlap in every "literal" + std::string (its bug 105651).
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-restrict>)
# Clang warns about the inside of libstdc++ 12's stable_sort.
add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
add_link_options(LINKER:--gc-sections LINKER:--as-needed)

# Only their headers are used. See runtime/support/Format.cpp.
find_package(fmt 9 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

# syclect_add_library(<name> <source>... [LINK <library>...])
# A static library syclect-<name>, whose headers are included as "<name>/X.h".
function(syclect_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" LINK)
  add_library(syclect-${name} STATIC ${ARG_UNPARSED_ARGUMENTS})
  target_include_directories(syclect-${name} PUBLIC
    ${PROJECT_SOURCE_DIR}/runtime)
  target_include_directories(syclect-${name} SYSTEM PUBLIC
    $<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>)
  target_link_libraries(syclect-${name} PUBLIC
    nlohmann_json::nlohmann_json ${ARG_LINK})
endfunction()

# Whichever libstdc++.so a process loads first is the one that its drivers get,
# and the system's is too old for some. So what runs beside drivers carries a
# private copy, which it does not export. One that catches another library's
# exceptions must say SHARED_UNWINDER.
function(syclect_link_private_cxx_runtime target)
  target_link_options(${target} PRIVATE
    -static-libstdc++ LINKER:--exclude-libs,ALL)
  if(NOT "SHARED_UNWINDER" IN_LIST ARGN)
    target_link_options(${target} PRIVATE -static-libgcc)
  endif()
endfunction()
