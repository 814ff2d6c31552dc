syclect_add_library(apply Settings.cpp LINK syclect-os syclect-plan)
