# What the command line shares with the library.
syclect_add_library(apply Settings.cpp Steering.cpp
  LINK syclect-os syclect-plan)

add_library(syclect SHARED
  Answers.cpp Interpose.cpp Layer.cpp OpenCLView.cpp ProcessPlan.cpp
  VendorFolder.cpp Voice.cpp)
set_target_properties(syclect PROPERTIES SOVERSION 0 LINK_DEPENDS
  ${CMAKE_CURRENT_SOURCE_DIR}/libsyclect.map)
target_include_directories(syclect SYSTEM PRIVATE ${SYCLECT_OPENCL_INCLUDE_DIR})
target_link_libraries(syclect PRIVATE syclect-api
  syclect-apply syclect-doctor syclect-program syclect-scan)
# Loaders keep our strings and functions, so the library is never unloaded.
target_link_options(syclect PRIVATE LINKER:-z,nodelete
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/libsyclect.map)
syclect_link_private_cxx_runtime(syclect)
add_dependencies(syclect syclect-scan-helper syclect-probe-helper)
