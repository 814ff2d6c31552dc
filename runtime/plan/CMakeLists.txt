syclect_add_library(plan
  Demands.cpp Fit.cpp KernelPolicy.cpp Plan.cpp Preferences.cpp Ranks.cpp
  Selection.cpp
  LINK syclect-model syclect-selector)
