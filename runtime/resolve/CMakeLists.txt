syclect_add_library(resolve Measurements.cpp Query.cpp Resolution.cpp
  LINK syclect-plan syclect-probe syclect-program syclect-scan)
