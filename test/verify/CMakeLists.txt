set(flags -w -Xclang -load -Xclang $<TARGET_FILE:syclect-plugin>
  -fplugin-arg-syclect-cache-size=0)
# Debian's GPU driver builds what -O1 makes, and crashes on what -O2 does.
syclect_add_sycl_program(verify-kernels Inputs/kernels.cpp FLAGS -O1 ${flags}
  DEPENDS syclect-plugin)
syclect_add_sycl_program(verify-launches Inputs/launches.cpp FLAGS -O2 ${flags}
  DEPENDS syclect-plugin)
syclect_add_sycl_program(verify-hungry Inputs/hungry.cpp FLAGS -O2 ${flags}
  DEPENDS syclect-plugin)
syclect_add_sycl_program(verify-guards Inputs/verdicts.cpp FLAGS -O1 ${flags}
  DEPENDS syclect-plugin)
syclect_add_sycl_program(verify-forgets Inputs/verdicts.cpp
  FLAGS -O1 -DFORGETS ${flags} DEPENDS syclect-plugin)
syclect_add_sycl_program(verify-forgets-plain Inputs/verdicts.cpp
  FLAGS -O1 -DFORGETS)
syclect_add_sycl_program(verify-assumes Inputs/assumes.cpp FLAGS -O1 ${flags}
  DEPENDS syclect-plugin)
