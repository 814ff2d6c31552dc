syclect_add_unittest(plan
  KernelPolicyTest.cpp PreferencesTest.cpp RanksTest.cpp SelectionTest.cpp
  SteeringTest.cpp
  LINK syclect-steer)
