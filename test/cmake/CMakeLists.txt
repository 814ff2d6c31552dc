add_test(NAME rebuild COMMAND ${llvm_tools}/lit -sv --param rebuild
  ${CMAKE_CURRENT_BINARY_DIR}/rebuild)
set_tests_properties(rebuild PROPERTIES
  LABELS slow RUN_SERIAL ON TIMEOUT 3600)
