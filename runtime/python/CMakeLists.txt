# The Python package. It has the shape of an installed tree, so that the native
# parts find each other inside it.

set(in_package COMPONENT python EXCLUDE_FROM_ALL)
install(DIRECTORY syclect DESTINATION . ${in_package}
  FILES_MATCHING PATTERN *.py PATTERN py.typed PATTERN __pycache__ EXCLUDE)
syclect_install_runtime(syclect ${in_package})

add_executable(syclect-launcher Launcher.c)
target_compile_definitions(syclect-launcher PRIVATE
  SYCLECT_VERSION="${PROJECT_VERSION}")
set_target_properties(syclect-launcher PROPERTIES OUTPUT_NAME syclect
  RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
if(SKBUILD)
  install(TARGETS syclect-launcher DESTINATION ${SKBUILD_SCRIPTS_DIR} ${in_package})
  syclect_install_licenses(runtime ${SKBUILD_METADATA_DIR}/licenses ${in_package})
endif()

# What makes a second wheel of the component "development".
set(in_wheel COMPONENT plugin-wheel EXCLUDE_FROM_ALL)
set(stem syclect_plugin-${PROJECT_VERSION})
foreach(name METADATA WHEEL)
  configure_file(plugin-wheel/${name}.in ${name} @ONLY)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name}
    DESTINATION ${stem}.dist-info ${in_wheel})
endforeach()
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE.txt
  DESTINATION ${stem}.dist-info/licenses ${in_wheel})
syclect_install_licenses(plugin ${stem}.dist-info/licenses ${in_wheel})
install(FILES plugin-wheel/SyclectConfig.cmake
  ${PROJECT_BINARY_DIR}/SyclectConfigVersion.cmake
  DESTINATION ${stem}.data/data/share/cmake/Syclect ${in_wheel})
