syclect_add_library(os Environment.cpp Files.cpp Installation.cpp
  LINK syclect-model ${CMAKE_DL_LIBS})
