# utils/wheel.sh passes this file as CMAKE_PROJECT_Syclect_INCLUDE, to build with
# conda's compiler for an old glibc and the system's other libraries.

# CMake would put this folder before the compiler's own.
list(APPEND CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES /usr/include)
set(CMAKE_LIBRARY_ARCHITECTURE ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)
