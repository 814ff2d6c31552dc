// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Whether a binary may hold a selector of its own. Its imports cannot tell,
/// since standard selectors go through the same function of libsycl.

#ifndef SYCLECT_STACKS_DPCPP_OWNSELECTORS_H
#define SYCLECT_STACKS_DPCPP_OWNSELECTORS_H

#include "elf/Elf.h"

#include <string>

namespace syclect {

/// Module is loaded from the file at Path. True for any user of libsycl whose
/// file is stripped or cannot be read.
bool mayHaveOwnSelector(const Elf &Module, const std::string &Path);

} // namespace syclect

#endif
