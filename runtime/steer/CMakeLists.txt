syclect_add_library(steer Steering.cpp Wishes.cpp LINK syclect-plan)
