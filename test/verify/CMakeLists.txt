syclect_add_sycl_program(verify-kernels.o Inputs/kernels.cpp
  FLAGS -c -fPIC -O1 -w -Xclang -load -Xclang $<TARGET_FILE:syclect-plugin>
    -fplugin-arg-syclect-cache-size=0
  DEPENDS syclect-plugin)
