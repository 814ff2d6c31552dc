# Before glibc 2.34, these two are libraries of their own.
find_package(Threads REQUIRED)
syclect_add_library(support
  Cache.cpp Child.cpp Crash.cpp Digest.cpp Environment.cpp FileLock.cpp Files.cpp
  Format.cpp Installation.cpp MappedFile.cpp MemoryFile.cpp Process.cpp Spawn.cpp
  System.cpp Text.cpp
  LINK ${CMAKE_DL_LIBS} Threads::Threads)
find_path(SYCLECT_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
target_include_directories(syclect-support SYSTEM PRIVATE
  ${SYCLECT_XXHASH_INCLUDE_DIR})
syclect_add_library(supervisor Supervisor.cpp LINK syclect-support)

syclect_add_library(sarif Sarif.cpp
  LINK syclect-support nlohmann_json::nlohmann_json)
target_compile_definitions(syclect-sarif PRIVATE
  SYCLECT_VERSION="${PROJECT_VERSION}")
