syclect_add_sycl_program(gpu-without-code Inputs/gpu.cpp
  FLAGS -fsycl-targets=spir64_x86_64)
