syclect_add_unittest(program ProgramTest.cpp LINK syclect-program)
