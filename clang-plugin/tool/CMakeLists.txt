find_package(CLI11 2.1 REQUIRED)

# A library, since an executable's code cannot use the precompiled header.
syclect_add_clang_library(reparse
  Baseline.cpp CachedHeaders.cpp Check.cpp Database.cpp Fixes.cpp Forwarded.cpp
  Frontend.cpp Includes.cpp Invocation.cpp KeptResults.cpp LanguageServer.cpp
  PrecompiledHeader.cpp Prologue.cpp Reparse.cpp Sarif.cpp Stamp.cpp Survey.cpp
  LINK syclect-analysis syclect-front syclect-sarif
    ${clang_libraries})
target_compile_definitions(syclect-reparse PRIVATE
  SYCLECT_VERSION="${PROJECT_VERSION}")

add_executable(syclect-check CheckMain.cpp)
# It only reads options, and optimising CLI11 would triple its compile time.
set_source_files_properties(CheckMain.cpp PROPERTIES
  COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
set_target_properties(syclect-check PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${SYCLECT_LIBEXEC_DIR})
target_link_libraries(syclect-check PRIVATE syclect-reparse CLI11::CLI11)
