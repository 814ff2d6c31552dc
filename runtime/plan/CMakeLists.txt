syclect_add_library(plan
  Choice.cpp Demands.cpp Fit.cpp KernelPolicy.cpp Plan.cpp Preferences.cpp
  Ranks.cpp Selection.cpp Wording.cpp
  LINK syclect-settings)
