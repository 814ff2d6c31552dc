# utils/package.sh passes this file as CMAKE_PROJECT_Syclect_INCLUDE, to build
# with conda's compiler for an old glibc, conda's Clang and the system's other
# libraries.

# CMake would put this folder before the compiler's own.
list(APPEND CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES /usr/include)
set(CMAKE_LIBRARY_ARCHITECTURE ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)

# Conda's own specs give every file the compiler's folder as its RPATH.
foreach(kind EXE MODULE SHARED)
  string(APPEND CMAKE_${kind}_LINKER_FLAGS " -specs=builtin.specs")
endforeach()

cmake_path(GET CMAKE_CXX_COMPILER PARENT_PATH tools)
set(SYCLECT_LLVM_CONFIG_ ${tools}/llvm-config CACHE FILEPATH "" FORCE)
set(SYCLECT_STATIC_CLANG ON CACHE BOOL "" FORCE)

# These packages go to others, so a licence that is missing is an error.
set(SYCLECT_IS_FOR_RELEASE ON)

# dpkg-shlibdeps would go by this system's glibc.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.28), libgcc-s1 | libgcc1")
