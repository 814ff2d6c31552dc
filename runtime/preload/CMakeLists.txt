syclect_add_library(catalog Catalog.cpp LINK syclect-plan)
target_include_directories(syclect-catalog PUBLIC ../include)

add_library(syclect-core MODULE
  AdaptiveCppHooks.cpp AdaptiveCppPlugins.cpp
  Api.cpp Barrier.cpp Choices.cpp DeviceUse.cpp DpcppDevices.cpp
  EarlierQuery.cpp Enable.cpp FastStart.cpp
  Interpose.cpp Layer.cpp Messages.cpp OpenCLView.cpp
  OwnSettings.cpp ProcessPlan.cpp Questions.cpp RefusalReport.cpp
  RefusalWatch.cpp StackSwitch.cpp SyclCalls.cpp Torch.cpp UnmetWishes.cpp
  VendorFolder.cpp Witness.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  ../python/syclect/_torch.py)
file(READ ../python/syclect/_torch.py torch_script)
file(CONFIGURE OUTPUT TorchScript.h @ONLY CONTENT
  [[inline constexpr const char *TorchScript = R"py(@torch_script@)py";]])
target_include_directories(syclect-core PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(syclect-core PRIVATE
  SYCLECT_VERSION="${PROJECT_VERSION}")
set_target_properties(syclect-core PROPERTIES
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/libsyclect-core.map)
target_link_libraries(syclect-core PRIVATE syclect-catalog syclect-doctor
  syclect-drivers syclect-steer)
# Loaders keep our strings and functions, so the library is never unloaded.
target_link_options(syclect-core PRIVATE LINKER:-z,nodelete
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/libsyclect-core.map)
syclect_link_private_cxx_runtime(syclect-core)
add_dependencies(syclect-core syclect-scan-helper syclect-probe-helper)

add_subdirectory(front)
