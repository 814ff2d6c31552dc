# find_package(Syclect) gives the target Syclect::runtime and syclect_enable().

if(TARGET Syclect::runtime)
  return()
endif()

# The flag by which an installed program finds the runtime in this folder. It is
# for a list of libraries, since a static library passes no link options on.
function(_syclect_rpath_flag folder result)
  # Without the slash, the linker merges it with CMake's own entry for the build
  # tree, which the installation removes.
  set(${result} "-Wl,-rpath,\"${folder}/\"" PARENT_SCOPE)
  if(folder STREQUAL "/usr/lib")
    set(${result} "" PARENT_SCOPE)
  endif()
endfunction()

# Through REALPATH, since /lib may be a link to /usr/lib.
get_filename_component(_syclect_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(_syclect_prefix "${_syclect_prefix}/../../.." ABSOLUTE)

add_library(Syclect::runtime SHARED IMPORTED GLOBAL)
set_target_properties(Syclect::runtime PROPERTIES
  IMPORTED_LOCATION "${_syclect_prefix}/lib/libsyclect.so.0"
  IMPORTED_SONAME libsyclect.so.0
  INTERFACE_INCLUDE_DIRECTORIES "${_syclect_prefix}/include"
  SYCLECT_PLUGIN "${_syclect_prefix}/lib/libsyclect-plugin.so")
_syclect_rpath_flag("${_syclect_prefix}/lib" _syclect_flag)
set_property(TARGET Syclect::runtime PROPERTY INTERFACE_LINK_LIBRARIES
  ${_syclect_flag})
unset(_syclect_flag)
unset(_syclect_prefix)

# Under FetchContent, the only other copy of the runtime is in the build folder.
function(_syclect_install_with target bundle)
  get_property(is_installed GLOBAL PROPERTY SYCLECT_BUNDLE_IS_INSTALLED)
  if(NOT is_installed)
    install(DIRECTORY "${bundle}/" DESTINATION lib/syclect
      USE_SOURCE_PERMISSIONS)
    set_property(GLOBAL PROPERTY SYCLECT_BUNDLE_IS_INSTALLED ON)
  endif()
  # For an installation that is moved, or made with --prefix.
  get_target_property(type ${target} TYPE)
  if(NOT type STREQUAL "INTERFACE_LIBRARY")
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH
      "$ORIGIN/../lib/syclect/lib")
  endif()
endfunction()

# It sets properties, so that the project may use either form of
# target_link_libraries. A library passes the runtime on, since it works only in
# the executable. That is by its path, since those who import the library need
# not know Syclect.
function(_syclect_link target scope)
  get_target_property(library Syclect::runtime IMPORTED_LOCATION)
  get_target_property(bundle Syclect::runtime SYCLECT_BUNDLE)
  if(bundle)
    _syclect_install_with(${target} "${bundle}")
    set(folder "$<INSTALL_PREFIX>/lib/syclect/lib")
    _syclect_rpath_flag("${folder}" flag)
    set(installed "${folder}/libsyclect.so.0" ${flag})
    _syclect_rpath_flag("${CMAKE_INSTALL_PREFIX}/lib/syclect/lib" flag)
  else()
    get_filename_component(folder "${library}" DIRECTORY)
    _syclect_rpath_flag("${folder}" flag)
    set(installed "${library}" ${flag})
  endif()
  set(built "${library}" ${flag})

  if(scope STREQUAL "PRIVATE")
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${built})
  endif()
  list(TRANSFORM built REPLACE ".+" "$<BUILD_INTERFACE:\\0>")
  # An importer's own Syclect comes first, as on another machine.
  set(has_own "$<TARGET_EXISTS:Syclect::runtime>")
  list(TRANSFORM installed REPLACE ".+"
    "$<INSTALL_INTERFACE:$<$<NOT:${has_own}>:\\0>>")
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES
    ${built} ${installed} "$<INSTALL_INTERFACE:$<${has_own}:Syclect::runtime>>")
endfunction()

# An INTERFACE target has no sources, so its flags go to those that link it.
function(_syclect_scope_of target result)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "INTERFACE_LIBRARY")
    set(${result} INTERFACE PARENT_SCOPE)
  else()
    set(${result} PRIVATE PARENT_SCOPE)
  endif()
endfunction()

function(_syclect_add_flag target languages flag)
  _syclect_scope_of(${target} scope)
  target_compile_options(${target} ${scope}
    "$<BUILD_INTERFACE:$<$<COMPILE_LANGUAGE:${languages}>:${flag}>>")
endfunction()

function(_syclect_add_plugin target languages options)
  get_target_property(plugin Syclect::runtime SYCLECT_PLUGIN)
  if(NOT EXISTS "${plugin}")
    message(FATAL_ERROR "syclect_enable: this Syclect was built without "
      "${plugin}; pass PLUGIN OFF to link the runtime alone")
  endif()

  # Unlike -fplugin, this draws no warning from icpx. The hash makes the build
  # compile again after an upgrade.
  file(SHA1 "${plugin}" hash)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${plugin}")
  set(flags "SHELL:-Xclang -load -Xclang \"${plugin}\""
    "-DSYCLECT_PLUGIN_HASH=${hash}")

  list(TRANSFORM options PREPEND -fplugin-arg-syclect-)
  foreach(flag IN LISTS flags options)
    _syclect_add_flag(${target} ${languages} "${flag}")
  endforeach()
endfunction()

# Declarations must hold in files that the plugin does not see, too.
function(_syclect_add_declarations target languages declarations)
  set(header "${CMAKE_CURRENT_BINARY_DIR}/syclect/${target}.h")
  file(CONFIGURE OUTPUT "${header}" @ONLY CONTENT
    "#include <syclect/require.h>\n@declarations@")
  _syclect_add_flag(${target} ${languages} "SHELL:-include \"${header}\"")
endfunction()

# AdaptiveCpp's add_sycl_to_target puts a launcher before CMake's compiler, which
# runs another. That is Clang, except in some builds for the CPU alone.
function(_syclect_compiler_of target result)
  set(${result} "${CMAKE_CXX_COMPILER_ID}" PARENT_SCOPE)
  get_target_property(launcher ${target} RULE_LAUNCH_COMPILE)
  if(NOT launcher MATCHES "syclcc-launcher")
    return()
  endif()
  set(empty "${CMAKE_CURRENT_BINARY_DIR}/syclect/empty.cpp")
  file(CONFIGURE OUTPUT "${empty}" CONTENT "")
  execute_process(
    COMMAND sh -c "${launcher} \"$@\"" sh "${CMAKE_CXX_COMPILER}" -E -dM "${empty}"
    OUTPUT_VARIABLE macros ERROR_QUIET)
  if(macros MATCHES "#define __clang__ ")
    set(${result} Clang PARENT_SCOPE)
  else()
    set(${result} "AdaptiveCpp's compiler" PARENT_SCOPE)
  endif()
endfunction()

function(_syclect_compile target ARG_PLUGIN ARG_REQUIRE ARG_PREFER ARG_OPTIONS)
  _syclect_compiler_of(${target} compiler)

  # Some projects make SYCL a language of its own, with any compiler for C++.
  set(with_plugin "")
  set(without_plugin C)
  if(NOT ARG_PLUGIN STREQUAL "" AND NOT ARG_PLUGIN)
    list(APPEND without_plugin CXX SYCL)
  elseif(compiler MATCHES "Clang|IntelLLVM"
         OR (ARG_PLUGIN AND NOT CMAKE_SYCL_COMPILER))
    set(with_plugin CXX,SYCL)
  elseif(CMAKE_SYCL_COMPILER)
    set(with_plugin SYCL)
    list(APPEND without_plugin CXX)
  else()
    list(APPEND without_plugin CXX SYCL)
    if(compiler)
      message(STATUS "Syclect: ${compiler} cannot load the "
        "plugin, so '${target}' is built without it")
    endif()
  endif()
  list(JOIN without_plugin , without_plugin)

  set(declarations "")
  foreach(kind REQUIRE PREFER)
    list(JOIN ARG_${kind} "," text)
    if(text STREQUAL "")
      continue()
    endif()
    string(REGEX REPLACE "([\\\"])" "\\\\\\1" literal "${text}")
    string(APPEND declarations "SYCLECT_${kind}(\"${literal}\");\n")
    # A generator expression would end at '>', and a shell's word at '|'. The
    # plugin undoes this.
    string(REPLACE "%" "%25" text "${text}")
    string(REPLACE ">" "%3E" text "${text}")
    string(REPLACE "|" "%7C" text "${text}")
    string(TOLOWER ${kind} option)
    list(APPEND ARG_OPTIONS "${option}=${text}")
  endforeach()

  if(with_plugin)
    _syclect_add_plugin(${target} ${with_plugin} "${ARG_OPTIONS}")
  endif()
  if(declarations)
    _syclect_add_declarations(${target} ${without_plugin} "${declarations}")
  endif()
endfunction()

# syclect_enable(<target> [REQUIRE <requirement>...] [PREFER <preference>...]
#                [OPTIONS <option>...] [PLUGIN ON|OFF] [RUNTIME ON|OFF])
# Compiles the target with the plugin and links it with the runtime. OPTIONS are
# as for -fplugin-arg-syclect-. PLUGIN is on by default for Clang and its forks.
function(syclect_enable target)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "PLUGIN;RUNTIME"
    "REQUIRE;PREFER;OPTIONS")
  if(DEFINED ARG_UNPARSED_ARGUMENTS OR ARG_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "syclect_enable: cannot use "
      "'${ARG_UNPARSED_ARGUMENTS}${ARG_KEYWORDS_MISSING_VALUES}' here; expected "
      "REQUIRE, PREFER, OPTIONS, PLUGIN or RUNTIME, each with a value")
  endif()

  if(NOT TARGET ${target})
    message(FATAL_ERROR "syclect_enable: there is no target '${target}'")
  endif()
  get_target_property(is_imported ${target} IMPORTED)
  get_target_property(is_alias ${target} ALIASED_TARGET)
  if(is_imported OR is_alias)
    message(FATAL_ERROR "syclect_enable: '${target}' is imported or an alias; "
      "name a target that this project builds")
  endif()

  # Those that link the target get the headers along with the runtime.
  _syclect_scope_of(${target} scope)
  set(header_scope ${scope})
  if(NOT DEFINED ARG_RUNTIME OR ARG_RUNTIME)
    _syclect_link(${target} ${scope})
    string(REPLACE PRIVATE PUBLIC header_scope ${scope})
  elseif(DEFINED ARG_PLUGIN AND NOT ARG_PLUGIN)
    message(FATAL_ERROR
      "syclect_enable: with PLUGIN OFF and RUNTIME OFF, nothing is left")
  endif()
  get_target_property(headers Syclect::runtime INTERFACE_INCLUDE_DIRECTORIES)
  target_include_directories(${target} SYSTEM ${header_scope}
    "$<BUILD_INTERFACE:${headers}>")

  # add_sycl_to_target may yet be called on it.
  if(COMMAND add_sycl_to_target AND CMAKE_VERSION VERSION_GREATER_EQUAL 3.19)
    cmake_language(EVAL CODE "cmake_language(DEFER CALL _syclect_compile
      [==[${target}]==] [==[${ARG_PLUGIN}]==] [==[${ARG_REQUIRE}]==]
      [==[${ARG_PREFER}]==] [==[${ARG_OPTIONS}]==])")
  else()
    _syclect_compile(${target} "${ARG_PLUGIN}" "${ARG_REQUIRE}" "${ARG_PREFER}"
      "${ARG_OPTIONS}")
  endif()
endfunction()
