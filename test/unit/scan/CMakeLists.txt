add_executable(job-helper JobHelper.cpp)
target_link_libraries(job-helper PRIVATE syclect-supervisor)

syclect_add_unittest(scan
  CacheTest.cpp MachineFileTest.cpp ProcessTest.cpp SurveyTest.cpp
  LINK syclect-survey)
add_dependencies(scan-test job-helper)
# Tests stand in for these, to be another user or to fill the disk.
foreach(function getauxval getegid geteuid uname write)
  target_link_options(scan-test PRIVATE LINKER:--wrap=${function})
endforeach()
