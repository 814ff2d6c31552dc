find_package(CLI11 2.1 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(syclect-tool ${sources})
set_target_properties(syclect-tool PROPERTIES OUTPUT_NAME syclect)
set_source_files_properties(Main.cpp PROPERTIES
  COMPILE_DEFINITIONS SYCLECT_VERSION="${PROJECT_VERSION}")
target_link_libraries(syclect-tool PRIVATE syclect-os CLI11::CLI11)
foreach(part selector plan program scan doctor probe spirv apply)
  target_link_libraries(syclect-tool PRIVATE
    $<TARGET_NAME_IF_EXISTS:syclect-${part}>)
endforeach()
syclect_link_private_cxx_runtime(syclect-tool)
add_dependencies(syclect-tool syclect)
