# The sanitizers' builds are trees of their own inside this one. See ./sanitize.

if(SYCLECT_SANITIZER STREQUAL address)
  add_executable(parser-fuzzer Fuzzer.cpp)
  target_link_options(parser-fuzzer PRIVATE -fsanitize=fuzzer)
else()
  add_library(parser-fuzzer OBJECT Fuzzer.cpp)
endif()
target_link_libraries(parser-fuzzer PRIVATE
  syclect-plan syclect-program syclect-selector syclect-settings)

foreach(sanitizer address thread)
  add_test(NAME ${sanitizer}-sanitizer COMMAND
    ${CMAKE_CURRENT_SOURCE_DIR}/sanitize ${PROJECT_BINARY_DIR} ${sanitizer})
  set_tests_properties(${sanitizer}-sanitizer PROPERTIES LABELS slow)
endforeach()
set_tests_properties(address-sanitizer PROPERTIES FIXTURES_SETUP fuzzer)

# A few seconds each: some targets plan as well as parse.
set(parsers selector requirement settings filter record machine elf)
set(counts 1000 100 3000 3000 3000 300 3000)
foreach(parser runs IN ZIP_LISTS parsers counts)
  add_test(NAME fuzz-${parser} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run
    ${PROJECT_BINARY_DIR} ${parser} -seed=1 -runs=${runs})
  set_tests_properties(fuzz-${parser} PROPERTIES
    FIXTURES_REQUIRED fuzzer LABELS slow)
endforeach()
