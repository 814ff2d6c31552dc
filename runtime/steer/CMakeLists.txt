syclect_add_library(steer BackendPlan.cpp Preloading.cpp Steering.cpp
  LINK syclect-resolve)
