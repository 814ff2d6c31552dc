find_package(SPIRV-Tools REQUIRED)
find_package(SPIRV-Headers REQUIRED)

syclect_add_library(spirv Hints.cpp Isolate.cpp Module.cpp Needs.cpp
  LINK syclect-model SPIRV-Tools-static SPIRV-Headers::SPIRV-Headers)
