// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The names under which DPC++ lists a kernel in its device images.

#ifndef SYCLECT_RECORD_IMAGESYMBOLS_H
#define SYCLECT_RECORD_IMAGESYMBOLS_H

#include "ast/Launch.h"
#include "record/Record.h"

namespace syclect::record {

using namespace ast;

/// One launch can make several kernels, whose names are built inside DPC++'s
/// headers. So this follows the call to the functions that the compiler turns
/// into kernels.
class ImageSymbols {
public:
  /// Sets Symbol at a kernel's first launch, and adds to Companions.
  void add(const Launch &Site, KernelRecord &Kernel);

private:
  std::vector<const clang::FunctionDecl *> findEntries(const Launch &Site);

  llvm::DenseSet<const clang::FunctionDecl *> Seen;
};

} // namespace syclect::record

#endif
