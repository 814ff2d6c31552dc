syclect_add_unittest(api CatalogTest.cpp FilterTest.cpp LINK syclect-catalog)
