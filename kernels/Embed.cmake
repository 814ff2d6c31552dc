# cmake -DIMAGES=<name>:<entry>:<source>:<options>;... -DOUTPUT=<file>
#   -P Embed.cmake
# Writes the table of Kernels.h from the sources beside this script and the
# .spv and .ptx files in the current folder.

function(append_literal file)
  set(bytes "")
  if(EXISTS ${file})
    file(READ ${file} bytes HEX)
  endif()
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  set(table "${table}     \"${bytes}\"sv,\n" PARENT_SCOPE)
endfunction()

foreach(image ${IMAGES})
  string(REGEX MATCH "(.*):(.*):(.*):(.*)" image ${image})
  set(name ${CMAKE_MATCH_1})
  set(entry ${CMAKE_MATCH_2})
  set(stem ${CMAKE_MATCH_3})
  string(APPEND table "    {\"${name}\", \"${entry}\", \"${CMAKE_MATCH_4}\",\n")
  append_literal(${CMAKE_CURRENT_LIST_DIR}/${stem}.cl)
  append_literal(${CMAKE_CURRENT_BINARY_DIR}/${name}.spv)
  append_literal(${CMAKE_CURRENT_BINARY_DIR}/${name}.ptx)
  string(APPEND table "    },\n")
endforeach()

file(WRITE ${OUTPUT} "// Written by Embed.cmake.
#include \"Kernels.h\"

using namespace std::string_view_literals;

static constexpr syclect::KernelImage Images[] = {
${table}};

std::span<const syclect::KernelImage> syclect::kernelImages() { return Images; }
")
