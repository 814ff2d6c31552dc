syclect_add_clang_library(checks Checks.cpp Options.cpp Sycl.cpp)
