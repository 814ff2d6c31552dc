// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// How all our JSON is written.

#ifndef SYCLECT_SUPPORT_JSON_H
#define SYCLECT_SUPPORT_JSON_H

#include "support/Text.h"

#include <nlohmann/json.hpp>

namespace syclect {

/// Bytes that are not UTF-8, as a path or a driver's log may hold, are
/// replaced.
inline std::string jsonText(const nlohmann::ordered_json &Value) {
  return printableJson(Value.dump(2, ' ', /*ensure_ascii=*/false,
                                  nlohmann::json::error_handler_t::replace)) +
         "\n";
}

} // namespace syclect

#endif
