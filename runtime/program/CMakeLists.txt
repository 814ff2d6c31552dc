syclect_add_library(program
  Binary.cpp BuildFailures.cpp PastFailures.cpp Program.cpp
  PythonEnvironment.cpp Reconcile.cpp
  LINK syclect-record syclect-stacks)
