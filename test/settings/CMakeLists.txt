add_test(NAME slurm COMMAND ${llvm_tools}/lit -sv --param slurm
  ${CMAKE_CURRENT_BINARY_DIR}/slurm)
set_tests_properties(slurm PROPERTIES LABELS slow)
