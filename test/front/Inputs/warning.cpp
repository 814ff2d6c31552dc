#include <sycl/sycl.hpp>

int memory(sycl::device Device) {
  int Bytes = Device.get_info<sycl::info::device::global_mem_size>();
  return Bytes;
}
