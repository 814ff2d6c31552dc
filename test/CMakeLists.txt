set(SYCLECT_SYCL_ROOT ${PROJECT_SOURCE_DIR}/.deps/sycl CACHE PATH
  "The SYCL test bed: DPC++, Intel's CPU driver and PoCL")
find_package(GTest REQUIRED)
find_program(SYCLECT_LLVM_CONFIG NAMES llvm-config-22 llvm-config REQUIRED)
execute_process(COMMAND ${SYCLECT_LLVM_CONFIG} --bindir
  OUTPUT_VARIABLE llvm_tools OUTPUT_STRIP_TRAILING_WHITESPACE)

# syclect_add_unittest(<name> <source>... LINK <library>...)
function(syclect_add_unittest name)
  cmake_parse_arguments(PARSE_ARGV 1 ARG "" "" LINK)
  add_executable(${name}-test ${ARG_UNPARSED_ARGUMENTS})
  target_link_libraries(${name}-test PRIVATE
    ${ARG_LINK} GTest::gmock GTest::gtest_main)
  target_compile_definitions(${name}-test PRIVATE
    SYCLECT_TEST_DIR="${PROJECT_SOURCE_DIR}/test")
  add_test(NAME unit-${name} COMMAND ${name}-test --gtest_brief=1)
  set_tests_properties(unit-${name} PROPERTIES LABELS unit)
endfunction()

# syclect_add_sycl_program(<name> <source> [FLAGS <flag>...] [DEPENDS <x>...])
# Builds %programs/<name> with icpx, for programs that several tests share.
function(syclect_add_sycl_program name source)
  cmake_parse_arguments(PARSE_ARGV 2 ARG "" "" "FLAGS;DEPENDS")
  set(output ${PROJECT_BINARY_DIR}/test/programs/${name})
  cmake_path(ABSOLUTE_PATH source)
  add_custom_command(OUTPUT ${output}
    COMMAND ${SYCLECT_SYCL_ROOT}/bin/icpx -fsycl ${source} -o ${output}
      -Wl,-rpath,${SYCLECT_SYCL_ROOT}/lib ${ARG_FLAGS}
    DEPENDS ${source} ${ARG_DEPENDS} VERBATIM)
  add_custom_target(program-${name} ALL DEPENDS ${output})
endfunction()
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/test/programs)

foreach(folder
    api bench checks differential doctor fuzz guest mocks package probe program
    python ranks selector verify
    unit/api unit/plan unit/probe unit/program unit/record unit/scan
    unit/selector)
  add_subdirectory(${folder})
endforeach()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${llvm_tools}/lit -sv ${CMAKE_CURRENT_BINARY_DIR})
set_tests_properties(lit PROPERTIES RUN_SERIAL ON)
