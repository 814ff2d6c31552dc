# What the system's packages and the wheels both install.

# syclect_install_runtime(<prefix> <argument of install()>...)
# The files that the command and the library need. They find each other by
# relative paths, so the folders below the prefix are fixed.
function(syclect_install_runtime prefix)
  get_property(platform_folders GLOBAL PROPERTY SYCLECT_PLATFORM_FOLDERS)
  install(TARGETS syclect-tool DESTINATION ${prefix}/bin ${ARGN})
  install(TARGETS syclect LIBRARY DESTINATION ${prefix}/lib ${ARGN} NAMELINK_SKIP)
  install(TARGETS syclect-core DESTINATION ${prefix}/lib ${ARGN})
  install(DIRECTORY ${platform_folders} DESTINATION ${prefix}/lib ${ARGN})
  install(TARGETS syclect-scan-helper syclect-probe-helper syclect-verify-helper
    DESTINATION ${prefix}/libexec ${ARGN})
  install(FILES ${PROJECT_SOURCE_DIR}/runtime/verify/gpus.json
    DESTINATION ${prefix}/share/syclect ${ARGN})
endfunction()

# The libraries that are compiled into our files, each with the Debian package
# whose copyright file has its licence.
set(syclect_runtime_libraries
  CLI11=libcli11-dev
  fmt=libfmt-dev
  level-zero=libze-dev
  libstdc++=libstdc++6
  nlohmann-json=nlohmann-json3-dev
  OpenCL-Headers=opencl-c-headers
  SPIRV-Headers=spirv-headers
  SPIRV-Tools=spirv-tools
  tomlplusplus=libtomlplusplus-dev
  xxHash=libxxhash-dev)
file(GLOB llvm_packages RELATIVE /usr/share/doc /usr/share/doc/libclang-cpp*-dev)
list(POP_BACK llvm_packages llvm_package)
set(syclect_plugin_libraries ${syclect_runtime_libraries}
  LLVM=${llvm_package}
  zlib=zlib1g
  zstd=libzstd1)

# syclect_install_licenses(<runtime or plugin> <folder> <argument of install()>...)
# A build for one's own use, which may not be on Debian, can do without them.
function(syclect_install_licenses part folder)
  if(NOT SYCLECT_IS_FOR_RELEASE)
    set(optional OPTIONAL)
  endif()
  foreach(entry IN LISTS syclect_${part}_libraries)
    string(REGEX MATCH "(.*)=(.*)" ignored ${entry})
    file(REAL_PATH /usr/share/doc/${CMAKE_MATCH_2}/copyright text)
    install(FILES ${text} RENAME ${CMAKE_MATCH_1}.txt
      DESTINATION ${folder} ${optional} ${ARGN})
  endforeach()
  # Debian's files refer to this text, and do not repeat it.
  install(FILES /usr/share/common-licenses/Apache-2.0 RENAME Apache-2.0.txt
    DESTINATION ${folder} ${optional} ${ARGN})
endfunction()
