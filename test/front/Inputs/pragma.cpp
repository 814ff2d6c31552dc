#include <sycl/sycl.hpp>

bool reported(sycl::device Device) {
  return Device.get_info<sycl::info::device::is_compiler_available>();
}

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
bool acknowledged(sycl::device Device) {
  int Unused;
  return Device.get_info<sycl::info::device::is_compiler_available>();
}
