syclect_add_unittest(selector RequirementTest.cpp SelectorTest.cpp
  LINK syclect-selector)
