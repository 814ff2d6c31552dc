syclect_add_clang_library(ast
  AttributeArguments.cpp
  Attributes.cpp
  Calls.cpp
  Conditions.cpp
  Constants.cpp
  Flow.cpp
  Guard.cpp
  Index.cpp
  Launch.cpp
  Sycl.cpp
  Syntax.cpp
  Writes.cpp
  LINK syclect-checks syclect-recorder)
