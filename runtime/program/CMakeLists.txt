syclect_add_library(program Binary.cpp Program.cpp Reconcile.cpp
  LINK syclect-record syclect-stacks)
