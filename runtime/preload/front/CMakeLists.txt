# Every child of a program under 'syclect run' loads this library. So it needs
# no C++ runtime, and of libc only what musl and an old glibc have too.
add_library(syclect SHARED Exports.cpp Libc.cpp Loading.cpp Modules.cpp)
target_include_directories(syclect PRIVATE ../.. ../../include)
target_compile_definitions(syclect PRIVATE SYCLECT_VERSION="${PROJECT_VERSION}")
target_compile_options(syclect PRIVATE -O2 -fno-exceptions -fno-sanitize=all
  -fasynchronous-unwind-tables -foptimize-sibling-calls
  -U_FORTIFY_SOURCE -U_GLIBCXX_ASSERTIONS)
set_target_properties(syclect PROPERTIES SOVERSION 0 DISABLE_PRECOMPILE_HEADERS ON
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/libsyclect.map)
# Each segment costs every process a system call and a page fault. RELRO would
# protect little, since the pointers that every call follows are written later.
target_link_options(syclect PRIVATE -nostdlib -fno-sanitize=all
  LINKER:-z,defs,-z,nodelete,-z,noseparate-code,-z,norelro
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/libsyclect.map)
target_link_libraries(syclect PRIVATE c gcc)
add_dependencies(syclect syclect-core)

# LD_PRELOAD names lib/$PLATFORM/libsyclect.so.0, so that a 32-bit program finds
# a library that it can load: an empty one. These are all of glibc's names, and
# what is left when a Makefile adds to the variable and expands $P. ${PLATFORM}
# would be worse, since many Makefiles define that.
set(platforms x86_64 haswell xeon_phi LATFORM)
set(narrow_platforms i586 i686)
list(JOIN platforms [[","]] names)
target_compile_definitions(syclect PRIVATE SYCLECT_PLATFORMS="${names}")
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  separate_arguments(flags UNIX_COMMAND "${CMAKE_SHARED_LINKER_FLAGS}")
  foreach(platform IN LISTS platforms narrow_platforms)
    set(folder ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${platform})
    file(MAKE_DIRECTORY ${folder})
    if(platform IN_LIST platforms)
      file(CREATE_LINK ../libsyclect.so.0 ${folder}/libsyclect.so.0 SYMBOLIC)
    else()
      add_custom_command(TARGET syclect POST_BUILD
        COMMAND ${CMAKE_C_COMPILER} ${flags} -m32 -nostdlib -shared -s
          -Wl,-z,noexecstack,-z,noseparate-code -x c /dev/null
          -o ${folder}/libsyclect.so.0
        VERBATIM)
    endif()
    set_property(GLOBAL APPEND PROPERTY SYCLECT_PLATFORM_FOLDERS ${folder})
  endforeach()
endif()
