// RUN: %analyse %only=unit %s 2>&1 | %expect %s
// RUN: %analyse %only=unit,by-name %s 2>&1 | %expect %s --check-prefixes=CHECK,NAME
// RUN: %analyse %only=by-name,all -fplugin-arg-syclect-disable=by-name,narrowing %s 2>&1 | %expect %s

#include <sycl/sycl.hpp>

namespace di = sycl::info::device;

struct Pool {
  size_t Alignment;
  Pool(sycl::device D) : Alignment(D.get_info<di::mem_base_addr_align>()) {}
  void *get() { return std::aligned_alloc(Alignment, 4096); }
  // CHECK: :[[@LINE-1]]:43: warning: {{.*}}is in bits
  // CHECK-NEXT: fix-it:{{.*}}:43-{{[0-9]+}}:52}:"Alignment / 8"
};
void bits(sycl::queue Q, sycl::device D, void *Pointer) {
  size_t Align = D.get_info<di::mem_base_addr_align>();
  sycl::aligned_alloc_device(Align, 4096, Q);
  // CHECK: :[[@LINE-1]]:30: warning: 'mem_base_addr_align' is in bits, but is used as bytes; divide it by 8 [syclect-unit]
  // CHECK-NEXT: fix-it:{{.*}}:30-{{[0-9]+}}:35}:"Align / 8"
  posix_memalign(&Pointer, Align, 4096);
  // CHECK: :[[@LINE-1]]:28: warning: {{.*}}is in bits
  // CHECK-NEXT: fix-it:{{.*}}:28-{{[0-9]+}}:33}:"Align / 8"
  bool IsAligned = reinterpret_cast<uintptr_t>(Pointer) % Align == 0;
  // CHECK: :[[@LINE-1]]:59: warning: {{.*}}is in bits
  size_t AlignBytes = D.get_info<di::mem_base_addr_align>();
  // NAME: :[[@LINE-1]]:25: warning: {{.*}}is in bits
  bool Same = D.get_info<di::address_bits>() == sizeof(void *);
  // CHECK: :[[@LINE-1]]:17: warning: 'address_bits' is in bits
}
template <class T> T *allocate(sycl::queue Q, size_t Count) { return sycl::malloc_device<T>(Count, Q); }
void bytes(sycl::queue Q, sycl::device D, sycl::handler &H, size_t Wanted) {
  const size_t Local = D.get_info<di::local_mem_size>();
  sycl::local_accessor<float> All(Local, H);
  // CHECK: :[[@LINE-1]]:35: warning: 'local_mem_size' is in bytes, but is used as a count of 'float'; divide it by 'sizeof(float)' [syclect-unit]
  sycl::local_accessor<double, 1> Half(sycl::range<1>(Local / 2), H);
  // CHECK: :[[@LINE-1]]:61: warning: {{.*}}a count of 'double'
  sycl::local_accessor<int> Capped(std::min(Wanted, Local), H);
  // CHECK: :[[@LINE-1]]:36: warning: {{.*}}a count of 'int'
  allocate<int>(Q, D.get_info<di::max_mem_alloc_size>());
  // CHECK: :[[@LINE-1]]:3: warning: 'max_mem_alloc_size' is in bytes
  sycl::buffer<float> Buffer{D.get_info<di::global_mem_size>()};
  // CHECK: :[[@LINE-1]]:32: warning: 'global_mem_size' is in bytes
}
void compared(sycl::device D, sycl::handler &H, size_t Count) {
  if (Count > D.get_info<di::local_mem_size>())
  // CHECK: :[[@LINE-1]]:17: warning: {{.*}}is compared with a count of 'float'
    return;
  sycl::local_accessor<float> Tile(Count, H);
}

void silent(sycl::queue Q, sycl::device D, sycl::handler &H, size_t Count) {
  size_t Bits = D.get_info<di::mem_base_addr_align>();
  sycl::aligned_alloc_device(Bits / CHAR_BIT, 4096, Q);
  sycl::aligned_alloc_device(Bits >> 3, 4096, Q);
  size_t Bytes = D.get_info<di::mem_base_addr_align>();
  Bytes /= 8;
  sycl::aligned_alloc_device(Bytes, 4096, Q);
  bool Same = D.get_info<di::address_bits>() == sizeof(void *) * 8;
  const size_t Local = D.get_info<di::local_mem_size>();
  sycl::local_accessor<char> Raw(Local, H);
  sycl::local_accessor<float> Floats(Local / sizeof(float), H);
  sycl::local_accessor<float> Capped(std::min(Count * 4, Local) / 4, H);
  sycl::malloc_device(D.get_info<di::max_mem_alloc_size>(), Q);
  allocate<std::byte>(Q, D.get_info<di::max_mem_alloc_size>());
  if (Count * sizeof(float) <= Local && Count <= Local / 4)
    sycl::local_accessor<float> Tile(Count, H);
}
