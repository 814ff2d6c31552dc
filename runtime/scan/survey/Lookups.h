// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The variables that drivers read in this helper. No list could know those of
/// every driver, so the helper has a getenv of its own that takes note.

#ifndef SYCLECT_SCAN_SURVEY_LOOKUPS_H
#define SYCLECT_SCAN_SURVEY_LOOKUPS_H

#include <string>
#include <vector>

namespace syclect {

std::vector<std::string> variablesRead();

} // namespace syclect

#endif
