// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Preloaded, prints what the runtime would learn about the process, before
/// the program's own constructors have run. Then prints the same as read from
/// its file, and ends the process.

#include "program/Program.h"
#include "stacks/KernelNames.h"
#include "support/Text.h"

#include <fmt/core.h>
#include <unistd.h>

using namespace syclect;

namespace {

void report(const char *Tag, const Workload &Work, const Stack &Software) {
  for (const Kernel &Each : Work.Kernels)
    for (const Need &What : Each.Needs)
      fmt::print("{}: {} needs {}{}\n", Tag, nameOf(Each), describe(What),
                 Each.InOpaqueLibrary ? " in a library" : "");
  fmt::print("{}: adapts to {}\n", Tag,
             join({Work.AdaptsTo.begin(), Work.AdaptsTo.end()}, " "));
  fmt::print("{0}: runtime {1}\n{0}: opencl {2}\n{0}: level_zero {3}\n"
             "{0}: c++ {4}\n{0}: rpath {5}\n",
             Tag, Software.RuntimeLibrary, Software.OpenCLLoader,
             Software.LevelZeroLoader, Software.CxxLibrary,
             join(Software.SearchPath, ":"));
}

[[gnu::constructor]] void reportAndExit(int, char **Arguments) {
  report("process",
         workloadOfThisProcess(stackOfThisProcess(), /*WithEveryKernel=*/true),
         stackOfThisProcess());
  report("file", *workloadOf(Arguments[0]), *stackOf(Arguments[0]));
  std::fflush(stdout);
  _exit(0);
}

} // namespace
