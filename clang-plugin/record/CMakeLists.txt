# The name syclect-record is that of the record's format, in the runtime.
syclect_add_clang_library(recorder
  Collect.cpp
  DeviceCode.cpp
  HostCode.cpp
  ImageSymbols.cpp
  OutlineCalls.cpp
  OutlineExpressions.cpp
  OutlineStatements.cpp
  OutlineWriter.cpp
  StatedNeeds.cpp
  LINK syclect-ast syclect-selector)
