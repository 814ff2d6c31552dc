syclect_add_library(program
  Archive.cpp
  Aspects.cpp
  Binary.cpp
  CallSites.cpp
  Elf.cpp
  Images.cpp
  Imports.cpp
  KernelNames.cpp
  Linker.cpp
  MappedFile.cpp
  Program.cpp
  Reconcile.cpp
  Stack.cpp
  LINK syclect-model syclect-os)
