syclect_add_clang_library(checks
  CheckContext.cpp
  Findings.cpp
  Folding.cpp
  LaunchValues.cpp
  Options.cpp
  SharedValues.cpp
  Spellings.cpp

  DescriptorCheck.cpp
  DimensionCheck.cpp
  HostAccessCheck.cpp
  InKernelCheck.cpp
  LaunchSizeCheck.cpp
  LegacyCheck.cpp
  NarrowingCheck.cpp
  PreconditionCheck.cpp
  StrayDoubleCheck.cpp
  SubGroupGuessCheck.cpp
  TemporaryCheck.cpp
  UnguardedCheck.cpp
  UnitCheck.cpp
  ZeroDivisorCheck.cpp
  LINK syclect-ast)
