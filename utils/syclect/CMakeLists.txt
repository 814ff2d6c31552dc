find_package(CLI11 2.1 REQUIRED)

add_executable(syclect-tool
  Activation.cpp Anonymizer.cpp Attempt.cpp BugReport.cpp CheckCommand.cpp
  CommandRuns.cpp DoctorCommand.cpp EnableCommand.cpp EnvCommand.cpp
  Examination.cpp ExplainCommand.cpp FlagsCommand.cpp
  InspectCommand.cpp KernelList.cpp ListCommand.cpp Machine.cpp Main.cpp
  OpenInputs.cpp Output.cpp Portability.cpp ProbeCommand.cpp ProbeOutput.cpp
  Retry.cpp RunCommand.cpp ScanCommand.cpp TryCommand.cpp Verification.cpp
  VerifyBaseline.cpp VerifyCommand.cpp VerifyHere.cpp VerifyOn.cpp)
set_target_properties(syclect-tool PROPERTIES OUTPUT_NAME syclect)
target_compile_definitions(syclect-tool PRIVATE
  SYCLECT_VERSION="${PROJECT_VERSION}")
target_link_libraries(syclect-tool PRIVATE
  syclect-sarif syclect-spirv syclect-trials syclect-verify CLI11::CLI11)
syclect_link_private_cxx_runtime(syclect-tool)
add_dependencies(syclect-tool syclect syclect-verify-helper)
