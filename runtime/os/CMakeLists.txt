syclect_add_library(os
  Cache.cpp Environment.cpp Files.cpp Installation.cpp Process.cpp
  Supervisor.cpp System.cpp
  LINK syclect-model ${CMAKE_DL_LIBS})
