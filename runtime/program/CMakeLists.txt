syclect_add_library(program
  Binary.cpp
  CallSites.cpp
  Images.cpp
  Imports.cpp
  KernelNames.cpp
  Program.cpp
  Reconcile.cpp
  LINK syclect-record syclect-stacks)
