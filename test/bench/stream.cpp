// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The file that compile.sh compiles: eight kernels and a few queries.

#include <algorithm>
#include <iostream>
#include <sycl/sycl.hpp>
#include <vector>

template <class Real> Real stream(sycl::queue &Queue, size_t Count) {
  Real *A = sycl::malloc_device<Real>(Count, Queue);
  Real *B = sycl::malloc_device<Real>(Count, Queue);
  const sycl::range<1> All(Count);
  Queue.parallel_for(All, [=](sycl::id<1> I) { A[I] = Real(I[0]); });
  Queue.parallel_for(All, [=](sycl::id<1> I) { B[I] = sycl::sqrt(A[I]); });
  Queue.parallel_for(All, [=](sycl::id<1> I) { A[I] += Real(3) * B[I]; });

  constexpr size_t Group = 64;
  std::vector<Real> Sums(Count / Group);
  Queue.parallel_for(sycl::nd_range<1>(Count, Group), [=](sycl::nd_item<1> I) {
    B[I.get_group(0)] = sycl::reduce_over_group(
        I.get_group(), A[I.get_global_id(0)], sycl::plus<Real>());
  });
  Queue.memcpy(Sums.data(), B, Sums.size() * sizeof(Real)).wait();
  sycl::free(A, Queue);
  sycl::free(B, Queue);
  return *std::max_element(Sums.begin(), Sums.end());
}

int main() {
  sycl::queue Queue{sycl::property::queue::in_order()};
  const sycl::device Device = Queue.get_device();
  const size_t Count =
      Device.get_info<sycl::info::device::max_compute_units>() * size_t{4096};
  std::cout << Device.get_info<sycl::info::device::name>() << ": "
            << (Device.has(sycl::aspect::fp64) ? stream<double>(Queue, Count)
                                               : stream<float>(Queue, Count))
            << '\n';
}
