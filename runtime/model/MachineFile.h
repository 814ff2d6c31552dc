// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// An inventory as the versioned JSON that 'syclect scan' prints.

#ifndef SYCLECT_MODEL_MACHINEFILE_H
#define SYCLECT_MODEL_MACHINEFILE_H

#include "model/Inventory.h"
#include "support/Expected.h"

#include <nlohmann/json_fwd.hpp>

namespace syclect {

inline constexpr size_t MaxMachineFileSize = 16 << 20;

std::string writeMachineFile(const Inventory &Machine);

/// An error names the line or the member at fault, but not the file.
Expected<Inventory> parseMachineFile(std::string_view Text);

/// The file's members, without its format and version.
nlohmann::ordered_json toJson(const Inventory &Machine);

} // namespace syclect

#endif
