syclect_add_library(probe
  Measure.cpp Probe.cpp ProbeJob.cpp ProbeReport.cpp Speed.cpp
  LINK syclect-kernels syclect-scan)

syclect_add_library(runners helper/CudaRunner.cpp helper/Experiments.cpp
  helper/LaunchSeries.cpp helper/LevelZeroRunner.cpp helper/OpenCLRunner.cpp
  helper/Runner.cpp helper/SpeedExperiments.cpp
  LINK syclect-probe syclect-drivers)
add_executable(syclect-probe-helper helper/ProbeMain.cpp)
set_target_properties(syclect-probe-helper PROPERTIES
  OUTPUT_NAME syclect-probe RUNTIME_OUTPUT_DIRECTORY ${SYCLECT_LIBEXEC_DIR})
target_link_libraries(syclect-probe-helper PRIVATE
  syclect-runners syclect-supervisor)
syclect_link_private_cxx_runtime(syclect-probe-helper)
