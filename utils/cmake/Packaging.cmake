# Installation, the CMake package and the archives.
#
# The component "runtime" must need neither LLVM nor a compiler.

syclect_install_runtime(. COMPONENT runtime)
install(TARGETS syclect LIBRARY DESTINATION lib COMPONENT development NAMELINK_ONLY)
install(FILES docs/syclect.1 DESTINATION share/man/man1 COMPONENT runtime)
install(FILES utils/completion/syclect.bash RENAME syclect
  DESTINATION share/bash-completion/completions COMPONENT runtime)
install(FILES utils/completion/_syclect
  DESTINATION share/zsh/vendor-completions COMPONENT runtime)
install(FILES LICENSE.txt RENAME copyright
  DESTINATION share/doc/syclect-runtime COMPONENT runtime)
syclect_install_licenses(runtime share/doc/syclect-runtime/licenses
  COMPONENT runtime)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(SyclectConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion)
configure_file(utils/cmake/syclect.pc.in syclect.pc @ONLY)
install(FILES utils/cmake/SyclectConfig.cmake
  ${PROJECT_BINARY_DIR}/SyclectConfigVersion.cmake
  DESTINATION lib/cmake/Syclect COMPONENT development)
install(FILES ${PROJECT_BINARY_DIR}/syclect.pc
  DESTINATION lib/pkgconfig COMPONENT development)
install(DIRECTORY runtime/include/syclect
  DESTINATION include COMPONENT development)
install(DIRECTORY docs/ DESTINATION share/doc/syclect COMPONENT development
  PATTERN syclect.1 EXCLUDE)
install(FILES LICENSE.txt RENAME copyright
  DESTINATION share/doc/syclect COMPONENT development)
if(SYCLECT_BUILD_PLUGIN)
  syclect_install_licenses(plugin share/doc/syclect/licenses
    COMPONENT development)
  install(TARGETS syclect-plugin DESTINATION lib COMPONENT development)
  if(TARGET syclect-clang)
    install(TARGETS syclect-clang DESTINATION lib COMPONENT development)
  endif()
  install(TARGETS syclect-check DESTINATION libexec COMPONENT development)
  # OpenMP's headers may be links, and are taken from the user's compiler.
  install(DIRECTORY ${clang_resources}/include/
    DESTINATION share/syclect/clang/include COMPONENT development
    PATTERN omp*.h EXCLUDE)
  install(DIRECTORY clang-plugin/tool/intel
    DESTINATION share/syclect COMPONENT development)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/syclect)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/clang-plugin/tool/intel
    ${PROJECT_BINARY_DIR}/share/syclect/intel SYMBOLIC)
  file(CREATE_LINK ${clang_resources} ${PROJECT_BINARY_DIR}/share/syclect/clang
    SYMBOLIC)
endif()

# The headers and the manual are where our commands look for them in the build
# tree too.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/doc)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/docs
  ${PROJECT_BINARY_DIR}/share/doc/syclect SYMBOLIC)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/runtime/include
  ${PROJECT_BINARY_DIR}/include SYMBOLIC)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_NAME syclect)
set(CPACK_PACKAGE_CONTACT "The Syclect project")
set(CPACK_PACKAGE_FILE_NAME
  syclect-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_COMPONENTS_ALL runtime development)

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
if(NOT CPACK_DEBIAN_PACKAGE_DEPENDS)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()
set(CPACK_DEBIAN_RUNTIME_PACKAGE_NAME syclect-runtime)
set(CPACK_DEBIAN_RUNTIME_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_RUNTIME_DESCRIPTION
  "The runtime library and the command line.")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME syclect)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS
  "syclect-runtime (= ${PROJECT_VERSION})")
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION
  "The compiler plugin, the headers and the files for build systems.")
include(CPack)
