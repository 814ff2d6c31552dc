syclect_add_library(program
  Aspects.cpp
  Binary.cpp
  CallSites.cpp
  Images.cpp
  Imports.cpp
  KernelNames.cpp
  Program.cpp
  Reconcile.cpp
  Stack.cpp
  LINK syclect-elf syclect-record)
