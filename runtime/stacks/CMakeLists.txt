syclect_add_library(stacks
  AdaptiveCpp.cpp Architecture.cpp BuildLog.cpp DeviceCode.cpp Dpcpp.cpp
  Images.cpp Imports.cpp KernelNames.cpp LoadedDpcpp.cpp Refusals.cpp Stack.cpp
  LINK syclect-elf syclect-model)
# Apart, so that only the scan's helper carries std::regex.
syclect_add_library(allowlist Allowlist.cpp LINK syclect-stacks)
