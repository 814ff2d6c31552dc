syclect_add_library(catalog Catalog.cpp LINK syclect-plan)
target_include_directories(syclect-catalog PUBLIC ../include)

add_library(syclect SHARED
  Api.cpp Barrier.cpp Choices.cpp EarlierQuery.cpp Enable.cpp Failures.cpp
  Interpose.cpp Layer.cpp Messages.cpp OpenCLView.cpp OwnSettings.cpp
  ProcessPlan.cpp Questions.cpp StackSwitch.cpp SyclCalls.cpp VendorFolder.cpp)
set_target_properties(syclect PROPERTIES SOVERSION 0 LINK_DEPENDS
  ${CMAKE_CURRENT_SOURCE_DIR}/libsyclect.map)
target_link_libraries(syclect PRIVATE syclect-catalog syclect-doctor
  syclect-drivers syclect-steer)
# Loaders keep our strings and functions, so the library is never unloaded.
target_link_options(syclect PRIVATE LINKER:-z,nodelete
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/libsyclect.map)
syclect_link_private_cxx_runtime(syclect)
add_dependencies(syclect syclect-scan-helper syclect-probe-helper)
