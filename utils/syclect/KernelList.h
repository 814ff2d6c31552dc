// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Choosing among thousands of kernels, and listing them in a few rows.

#ifndef SYCLECT_TOOL_KERNELLIST_H
#define SYCLECT_TOOL_KERNELLIST_H

#include "Output.h"
#include "model/Workload.h"

#include <functional>

namespace syclect::tool {

using Kernels = std::vector<const Kernel *>;

/// Those with Text in their name, in any letter case, or as their symbol. It is
/// an error if a text finds none.
Expected<Kernels> kernelsNamed(std::string_view Text, const Kernels &Among);

/// A list up to this long is shown whole.
inline constexpr size_t MostKernelRows = 40;

struct KernelRow {
  /// Short, and different for different names. With the number of instances if
  /// there are several: "sum<...> (12)".
  std::string Title;
  Kernels Members;
};

/// One row for each kernel if All is set, and for each name and line if there
/// are few. Otherwise the instances of a template share a row where FactsOf
/// says the same of them, and no more than MostKernelRows are given.
std::vector<KernelRow>
rowsOf(const Kernels &List, bool All,
       const std::function<std::string(const Kernel &)> &FactsOf);

/// Says how many of the list the rows leave out, if any.
void printOmitted(const Kernels &List, const std::vector<KernelRow> &Rows,
                  unsigned Indent = 0);

/// Says how many kernels of libraries were not verified.
std::string describeLeftOut(size_t Count);

} // namespace syclect::tool

#endif
