// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A probe's readings as `syclect probe` and `syclect ls --verbose` show them.

#include "ProbeOutput.h"

#include "Output.h"
#include "support/Text.h"

#include <nlohmann/json.hpp>

namespace syclect::tool {

static std::string spell(const Reading &Row) {
  if (!Row.Value)
    return "-";
  const DescriptorValue &Value = *Row.Value;
  for (SpeedKind Kind : SpeedKinds)
    if (Row.Name == reading::of(Kind))
      return describeSpeed(Kind, std::get<uint64_t>(Value));
  if (const auto *Truth = std::get_if<bool>(&Value))
    return *Truth ? "yes" : "no";
  if (const auto *Number = std::get_if<uint64_t>(&Value))
    return std::to_string(*Number);
  const auto &Sizes = std::get<std::vector<uint64_t>>(Value);
  return Sizes.empty() ? "none" : joinNumbers(Sizes, " ");
}

void printReadings(const ProbeReport &Report, unsigned Indent) {
  Table Rows;
  for (const Reading &Row : Report.Readings) {
    Cell Note{Row.Note, Style::Dim};
    if (Row.ContradictsDriver)
      Note = {"contradicts the driver: " + Row.Note, Style::Warning};
    Rows.add({Row.Name,
              spell(Row),
              {std::string(nameOf(Row.Source)),
               Row.Source == Origin::Measured ? Style::Good : Style::Plain},
              Note});
  }
  Rows.print(Indent);
}

nlohmann::ordered_json toJson(const ProbeReport &Report) {
  using Json = nlohmann::ordered_json;
  auto TextOrNull = [](const std::string &Text) {
    return Text.empty() ? Json() : Json(Text);
  };
  Json Readings = Json::object();
  for (const Reading &Row : Report.Readings) {
    Json Value;
    if (Row.Value)
      std::visit([&](const auto &Held) { Value = Held; }, *Row.Value);
    Readings[Row.Name] = {{"value", Value},
                          {"origin", nameOf(Row.Source)},
                          {"contradicts_driver", Row.ContradictsDriver},
                          {"note", TextOrNull(Row.Note)}};
  }
  return {{"route", TextOrNull(Report.Route)},
          {"cached", Report.Cached},
          {"failure", TextOrNull(Report.Failure)},
          {"readings", Readings}};
}

} // namespace syclect::tool
