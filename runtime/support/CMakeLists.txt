syclect_add_library(support
  Cache.cpp Environment.cpp Files.cpp Format.cpp Installation.cpp
  MappedFile.cpp Process.cpp Spawn.cpp System.cpp Text.cpp
  LINK ${CMAKE_DL_LIBS})
syclect_add_library(supervisor Supervisor.cpp LINK syclect-support)
