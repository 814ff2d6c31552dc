#include <sycl/sycl.hpp>

int memory(sycl::device Device) {
  /* é */ int Bytes = Device.get_info<sycl::info::device::global_mem_size>();
  return Bytes;
}

bool compiles(sycl::device Device) {
  return Device.get_info<sycl::info::device::is_compiler_available>();
}
