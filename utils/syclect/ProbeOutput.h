// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A probe's readings as `syclect probe` and `syclect ls --verbose` show them.

#ifndef SYCLECT_TOOL_PROBEOUTPUT_H
#define SYCLECT_TOOL_PROBEOUTPUT_H

#include "probe/ProbeReport.h"

#include <nlohmann/json_fwd.hpp>

namespace syclect::tool {

/// A row for each reading: its name, value, origin and note.
void printReadings(const ProbeReport &Report, unsigned Indent);

nlohmann::ordered_json toJson(const ProbeReport &Report);

} // namespace syclect::tool

#endif
