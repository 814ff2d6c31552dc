# The name syclect-record is that of the record's format, in the runtime.
syclect_add_clang_library(recorder
  Collect.cpp
  DeviceCode.cpp
  FeatureTypes.cpp
  Folding.cpp
  HostCode.cpp
  ImageSymbols.cpp
  LibraryCall.cpp
  OutlineCalls.cpp
  OutlineExpressions.cpp
  OutlineStatements.cpp
  OutlineWriter.cpp
  StatedNeeds.cpp
  UserCode.cpp
  LINK syclect-ast syclect-checks syclect-selector)
