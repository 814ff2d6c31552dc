syclect_add_library(resolve Measurements.cpp SpareDriver.cpp
  LINK syclect-plan syclect-probe syclect-scan)
