// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Integrates 4 / (1 + x^2) from 0 to 1, in work-groups of 64.

#include <sycl/sycl.hpp>

#include <cstdio>
#include <numeric>

constexpr size_t Steps = 1 << 16, Group = 64;

int main() {
  sycl::queue Queue;
  sycl::buffer<double> Sums(Steps / Group);
  Queue.submit([&](sycl::handler &Handler) {
    sycl::accessor Out(Sums, Handler, sycl::write_only);
    Handler.parallel_for<class integrate>(
        sycl::nd_range<1>(Steps, Group),
        [=](sycl::nd_item<1> Item) [[sycl::reqd_work_group_size(Group)]] {
          double X = (double(Item.get_global_id(0)) + 0.5) / Steps;
          double Sum = sycl::reduce_over_group(Item.get_group(),
                                               4 / (1 + X * X), sycl::plus<>());
          if (Item.get_group().leader())
            Out[Item.get_group(0)] = Sum / Steps;
        });
  });

  sycl::host_accessor Result(Sums);
  sycl::platform Platform = Queue.get_device().get_platform();
  std::printf("pi = %.9f, on %s\n",
              std::accumulate(Result.begin(), Result.end(), 0.0),
              Platform.get_info<sycl::info::platform::name>().c_str());
}
