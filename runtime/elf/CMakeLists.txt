syclect_add_library(elf Archive.cpp Elf.cpp Linker.cpp LINK syclect-support)
