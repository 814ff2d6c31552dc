syclect_add_library(probe Measure.cpp Probe.cpp Report.cpp
  LINK syclect-kernels syclect-os syclect-scan)

syclect_add_library(runners helper/Cuda.cpp helper/Experiments.cpp
  helper/LevelZero.cpp helper/OpenCL.cpp helper/Runner.cpp
  LINK syclect-probe syclect-drivers)
add_executable(syclect-probe-helper helper/Main.cpp)
set_target_properties(syclect-probe-helper PROPERTIES
  OUTPUT_NAME syclect-probe RUNTIME_OUTPUT_DIRECTORY ${SYCLECT_LIBEXEC_DIR})
target_link_libraries(syclect-probe-helper PRIVATE syclect-runners)
syclect_link_private_cxx_runtime(syclect-probe-helper)
