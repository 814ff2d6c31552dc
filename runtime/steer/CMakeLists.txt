syclect_add_library(steer
  Preloading.cpp Share.cpp SpareDriver.cpp Steering.cpp Wishes.cpp
  LINK syclect-plan syclect-scan)
