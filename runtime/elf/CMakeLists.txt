syclect_add_library(elf Archive.cpp CallSites.cpp Elf.cpp Linker.cpp Rebind.cpp
  LINK syclect-support)
