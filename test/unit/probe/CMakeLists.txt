syclect_add_unittest(probe ExperimentsTest.cpp MeasureTest.cpp ModuleTest.cpp
  SpeedTest.cpp LINK syclect-runners syclect-spirv)
