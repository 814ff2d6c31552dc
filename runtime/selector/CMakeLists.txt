syclect_add_library(selector
  Filter.cpp Mistake.cpp Requirement.cpp Selector.cpp
  LINK syclect-stacks)
