# Before glibc 2.34, these two are libraries of their own.
find_package(Threads REQUIRED)
syclect_add_library(support
  Cache.cpp Environment.cpp FileLock.cpp Files.cpp Format.cpp Installation.cpp
  MappedFile.cpp Process.cpp Spawn.cpp System.cpp Text.cpp
  LINK ${CMAKE_DL_LIBS} Threads::Threads)
syclect_add_library(supervisor Supervisor.cpp LINK syclect-support)
