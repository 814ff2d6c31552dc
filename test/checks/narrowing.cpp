// RUN: %analyse %only=narrowing %s 2>&1 | %expect %s

#include <sycl/sycl.hpp>

namespace di = sycl::info::device;
using Start = sycl::info::event_profiling::command_start;
using End = sycl::info::event_profiling::command_end;

void take(unsigned Bytes);
int memoryOf(sycl::device D) {
  return D.get_info<di::global_mem_size>();
  // CHECK: :[[@LINE-1]]:12: warning: {{.*}}overflows 'int'
}
struct Info {
  uint64_t Wide;
  uint32_t Narrow;
  Info(sycl::device D) : Wide(D.get_info<di::max_mem_alloc_size>()) {}
  uint64_t wide() const { return Wide; }
  int ifSmall(unsigned Needed) const { return wide() < Needed ? wide() : 0; }
  void copy() { Narrow = Wide; }
  // CHECK: :[[@LINE-1]]:26: warning: 'max_mem_alloc_size' can be 64 GiB, which overflows 'uint32_t'
};
void sizes(sycl::device D) {
  int Memory = D.get_info<di::global_mem_size>();
  // CHECK: :[[@LINE-1]]:18: warning: 'global_mem_size' can be 128 GiB, which overflows 'int'; keep it in a 'std::uint64_t' [syclect-narrowing]
  const auto Bytes = D.get_info<di::global_mem_size>();
  take(Bytes);
  // CHECK: :[[@LINE-1]]:8: warning: {{.*}}overflows 'unsigned int'
  std::cout << static_cast<int>(Bytes) / 1024;
  // CHECK: :[[@LINE-1]]:33: warning: {{.*}}overflows 'int'
  int Floats = Bytes / sizeof(float);
  // CHECK: :[[@LINE-1]]:22: warning: {{.*}}overflows 'int'
  int Most = Bytes * 0.9;
  // CHECK: :[[@LINE-1]]:20: warning: {{.*}}overflows 'int'
  short Local = D.get_info<di::local_mem_size>();
  // CHECK: :[[@LINE-1]]:19: warning: {{.*}}can be 128 KiB, which overflows 'short'
}
void times(sycl::event E) {
  float From = E.get_profiling_info<Start>();
  // CHECK: :[[@LINE-1]]:18: warning: 'command_start' is a timestamp with more digits than 'float' keeps; subtract two as 'std::uint64_t', then convert [syclect-narrowing]
  const auto To = E.get_profiling_info<End>();
  auto Milliseconds = To * 1e-6f;
  // CHECK: :[[@LINE-1]]:23: warning: 'command_end'
  float Seconds = To / 1e9;
  // CHECK: :[[@LINE-1]]:22: warning: 'command_end'
  int Stamp = To;
  // CHECK: :[[@LINE-1]]:15: warning: {{.*}}than 'int' keeps
}
uint64_t products(sycl::device D) {
  const int Kilohertz = D.get_info<di::max_clock_frequency>() * 1000;
  uint64_t Hertz = Kilohertz * 1000 * 2;
  // CHECK: :[[@LINE-1]]:30: warning: 'max_clock_frequency' can be 6000 MHz, and then this product overflows 'int'; multiply as 'std::uint64_t' [syclect-narrowing]
  // CHECK: fix-it:{{.*}}:20-{{[0-9]+}}:29}:"std::uint64_t(Kilohertz)"
  return D.get_info<di::max_clock_frequency>() * 1000000;
  // CHECK: :[[@LINE-1]]:48: warning: {{.*}}product overflows 'unsigned int'
}

void silent(sycl::device D, sycl::event E) {
  const auto Clock = D.get_info<di::max_clock_frequency>();
  auto Hertz = Clock * 1000000ULL + uint64_t(Clock) * 1000000 + Clock * 1e6 + Clock * 1000;
  int Group = D.get_info<di::max_work_group_size>();
  int Local = D.get_info<di::local_mem_size>();
  int Units = D.get_info<di::max_compute_units>();
  const auto Bytes = D.get_info<di::global_mem_size>();
  long Wide = Bytes;
  bool Any = Bytes;
  int Mebibytes = Bytes / 1024 / 1024, Shifted = Bytes >> 20;
  float Gigabytes = Bytes / 1e9f;
  int Capped = std::min<uint64_t>(Bytes, INT_MAX);
  int Tested = Bytes > INT_MAX ? INT_MAX : Bytes;
  uint32_t Low = Bytes & 0xffffffff;
  float Elapsed = E.get_profiling_info<End>() - E.get_profiling_info<Start>();
  double From = E.get_profiling_info<Start>();
}
