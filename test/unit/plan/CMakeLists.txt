syclect_add_unittest(plan
  DeviceCodeTest.cpp KernelPolicyTest.cpp PreferencesTest.cpp RanksTest.cpp
  SelectionTest.cpp SteeringTest.cpp
  LINK syclect-steer)
