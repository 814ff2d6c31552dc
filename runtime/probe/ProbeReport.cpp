// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What running kernels on one device showed.

#include "probe/ProbeReport.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace syclect {

using nlohmann::json;

std::string_view nameOf(Origin Source) {
  constexpr std::array Names{"unknown", "reported", "measured"};
  return Names[size_t(Source)];
}

const Reading *ProbeReport::find(std::string_view Name) const {
  auto Found = std::ranges::find(Readings, Name, &Reading::Name);
  return Found == Readings.end() ? nullptr : &*Found;
}

std::string encodeReport(const ProbeReport &Report) {
  json Rows = json::array();
  for (const Reading &Row : Report.Readings) {
    json Value;
    if (Row.Value)
      std::visit([&](const auto &Held) { Value = Held; }, *Row.Value);
    Rows.push_back({Row.Name, Value, Row.Source == Origin::Measured, Row.Note,
                    Row.ContradictsDriver});
  }
  // A build log need not be UTF-8.
  return json::array({Report.Route, Rows})
      .dump(-1, ' ', /*ensure_ascii=*/false, json::error_handler_t::replace);
}

static std::optional<DescriptorValue> decodeValue(const json &Value) {
  if (Value.is_null())
    return std::nullopt;
  if (Value.is_boolean())
    return Value.get<bool>();
  if (Value.is_array())
    return Value.get<std::vector<uint64_t>>();
  return Value.get<uint64_t>();
}

std::optional<ProbeReport> decodeReport(std::string_view Text) try {
  json Fields = json::parse(Text);
  ProbeReport Report{Fields.at(0)};
  for (const json &Row : Fields.at(1)) {
    std::optional<DescriptorValue> Value = decodeValue(Row.at(1));
    Origin Known = Row.at(2) ? Origin::Measured : Origin::Reported;
    Report.Readings.push_back({Row.at(0), Value,
                               Value ? Known : Origin::Unknown, Row.at(3),
                               Row.at(4)});
  }
  return Report;
} catch (const json::exception &) {
  return std::nullopt;
}

} // namespace syclect
