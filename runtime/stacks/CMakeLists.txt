syclect_add_library(stacks
  Architecture.cpp BuildLog.cpp DeviceCode.cpp KernelNames.cpp RefusalCause.cpp
  Runtimes.cpp Stack.cpp
  acpp/AdaptiveCppRow.cpp acpp/Choices.cpp acpp/DeviceImages.cpp acpp/Errors.cpp
  acpp/Hcf.cpp acpp/Installation.cpp acpp/LoadedPlugin.cpp acpp/Visibility.cpp
  dpcpp/Dpcpp.cpp dpcpp/DpcppRow.cpp dpcpp/Images.cpp dpcpp/Imports.cpp
  dpcpp/LoadedDpcpp.cpp dpcpp/OwnSelectors.cpp dpcpp/Refusals.cpp
  LINK syclect-elf syclect-model)
# Apart, so that only the scan's helper carries std::regex.
syclect_add_library(allowlist dpcpp/Allowlist.cpp LINK syclect-stacks)
