// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Takes the default device, and then reaches for the CPU in the way that a
/// macro names. Its last line says whether any OpenCL driver was loaded.

#include <sycl/detail/core.hpp>
#include <sycl/platform.hpp>

#include <cstdio>
#include <dlfcn.h>
#include <fstream>
#include <sstream>

static void print(const std::string &Name) {
  std::printf("takes %s\n", Name.c_str());
}

#define TAKE(...)                                                              \
  print(sycl::device(__VA_ARGS__).get_info<sycl::info::device::name>())

#if defined(FUNCTION)
static int onlyCpus(const sycl::device &Each) { return Each.is_cpu() ? 1 : -1; }
#elif defined(UNMANGLED)
extern "C" int onlyCpus(const sycl::device &Each) {
  return Each.is_cpu() ? 1 : -1;
}
#elif defined(IMPORTED)
int onlyCpus(const sycl::device &Each);
#elif defined(DERIVED)
struct OnlyCpus : sycl::default_selector {
  int operator()(const sycl::device &Each) const override {
    return Each.is_cpu() ? 1 : -1;
  }
};
#elif defined(OPENCL)
// NOLINTNEXTLINE(readability-redundant-declaration)
extern "C" int clGetPlatformIDs(unsigned, cl_platform_id *, unsigned *);
#endif

int main() try {
  TAKE();
#if defined(GPU)
  TAKE(sycl::gpu_selector_v);
#elif defined(CPU)
  TAKE(sycl::cpu_selector_v);
#elif defined(LAMBDA)
  TAKE([](const auto &Each) { return Each.is_cpu() ? 1 : -1; });
#elif defined(FUNCTION) || defined(UNMANGLED) || defined(IMPORTED)
  TAKE(onlyCpus);
#elif defined(DERIVED)
  TAKE(OnlyCpus());
#elif defined(LIST)
  TAKE(sycl::device::get_devices().back());
#elif defined(OPENCL)
  unsigned Count = 0;
  clGetPlatformIDs(0, nullptr, &Count);
  std::printf("counts %u platforms\n", Count);
#elif defined(DLOPEN)
  dlopen("libOpenCL.so.1", RTLD_NOW);
#endif
  std::stringstream Maps;
  Maps << std::ifstream("/proc/self/maps").rdbuf();
  bool IsLoaded = Maps.str().find(std::getenv("DRIVER")) != std::string::npos;
  std::puts(IsLoaded ? "OpenCL is loaded" : "OpenCL is spared");
} catch (const sycl::exception &Failure) {
  std::puts(Failure.what());
  return 1;
}
