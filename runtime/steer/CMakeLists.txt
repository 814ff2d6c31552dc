syclect_add_library(steer Share.cpp Steering.cpp Wishes.cpp LINK syclect-plan)
