// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Fails in ways that no analysis foresees. Usage: solver WORK END [INDEX]. The
/// simulated GPU runs no kernel, so nothing waits for one.

#include <sycl/detail/core.hpp>
#include <sycl/ext/oneapi/group_local_memory.hpp>
#include <sycl/group_barrier.hpp>
#include <sycl/usm.hpp>

#include <csignal>
#include <cstdio>
#include <dlfcn.h>
#include <string>

namespace oneapi = sycl::ext::oneapi;

#ifdef MODULE
extern "C" void work(sycl::queue &Queue, void *Data) {
  Queue.single_task<class Late>([=] { *static_cast<MODULE *>(Data) /= 3; });
}
#else
static void work(const std::string &Kind, sycl::queue &Queue, void *Data) {
  if (Kind == "fp64")
    Queue.single_task<class Step>([=] { *static_cast<double *>(Data) /= 3; });
  else if (Kind == "sub-group")
    Queue.parallel_for<class Narrow>(sycl::nd_range<1>(64, 64),
                                     [=](sycl::nd_item<1>)
                                         [[sycl::reqd_sub_group_size(4)]] {});
  else if (Kind == "build")
    Queue.parallel_for<class Greedy>(
        sycl::nd_range<1>(4, 4), [=](sycl::nd_item<1> Item) {
          auto &Shared = *oneapi::group_local_memory_for_overwrite<int[20'000]>(
              Item.get_group());
          auto *Words = static_cast<uint16_t *>(Data);
          Shared[Words[0] % 20'000] = Words[1];
          sycl::group_barrier(Item.get_group());
          Words[2] = Shared[Words[3] % 20'000];
        });
  else if (Kind == "memory")
    throw std::bad_alloc();
  else if (Kind.find('/') != Kind.npos)
    reinterpret_cast<void (*)(sycl::queue &, void *)>(
        dlsym(dlopen(Kind.c_str(), RTLD_NOW), "work"))(Queue, Data);
  else if (size_t Size = std::stoul(Kind))
    Queue.parallel_for<class Wide>(sycl::nd_range<1>(Size, Size),
                                   [=](sycl::nd_item<1>) {});
}

int main(int Count, char **Words) {
  sycl::queue Queue(Count > 3
                        ? sycl::device::get_devices().at(std::stoul(Words[3]))
                        : sycl::device());
  std::printf("on the %s\n", Queue.get_device().is_gpu() ? "GPU" : "CPU");
  std::fflush(stdout);
  void *Data = sycl::malloc_shared(8, Queue);
  std::string End = Words[2];
  try {
    work(Words[1], Queue, Data);
  } catch (const sycl::exception &) {
    if (End == "throws")
      throw;
    if (End == "is-killed")
      std::raise(SIGTERM);
    if (End == "moves-on")
      Queue = sycl::queue(sycl::cpu_selector_v);
    return End != "succeeds";
  }
  if (Queue.get_device().is_cpu())
    Queue.wait();
}
#endif
