syclect_add_unittest(record RecordTest.cpp LINK syclect-record)
