// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Decides which kernels a device runs, and compares their results with the
/// driver's claims.

#include "probe/Measure.h"

#include "Kernels.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>

namespace syclect {
namespace {

template <class T>
Reading claim(std::string_view Name, const std::optional<T> &Value) {
  if (!Value)
    return {std::string(Name)};
  return {std::string(Name), *Value, Origin::Reported};
}

class Measurement {
public:
  Measurement(const Device &Target, const KernelRunner &Run)
      : Target(Target), Run(Run), Report(claimsOf(Target)) {}

  ProbeReport take() && {
    if (workGroups() && subGroupSize() && subGroupSizes() &&
        arithmetic(reading::Fp64))
      arithmetic(reading::Fp16);
    return std::move(Report);
  }

private:
  // Each returns false once the probe as a whole has failed.
  bool workGroups();
  bool subGroupSize();
  bool subGroupSizes();
  bool arithmetic(std::string_view Aspect);

  std::optional<Reading> tryKernel(std::string_view Image);

  Reading &row(std::string_view Name) {
    return *std::ranges::find(Report.Readings, Name, &Reading::Name);
  }

  const Device &Target;
  const KernelRunner &Run;
  ProbeReport Report;
};

bool Measurement::workGroups() {
  ProbeReport Answer = reportOf(Run("add"));
  Report.Route = Answer.Route;
  Report.Failure = Answer.Failure;
  for (const Reading &Taken : Answer.Readings)
    row(Taken.Name) = Taken;
  return Report.Failure.empty();
}

/// The kernel's one reading, which has no value if the kernel does not work.
/// The add kernel has run by now, so a crash is this kernel's doing.
std::optional<Reading> Measurement::tryKernel(std::string_view Image) {
  Outcome Result = Run(Image);
  ProbeReport Answer = reportOf(Result);
  if (Answer.Failure.empty())
    return Answer.Readings.at(0);
  if (Result.diedByItself())
    return Reading{.Note = Answer.Failure};
  Report.Failure = fmt::format("{} on kernel '{}'", Answer.Failure, Image);
  return std::nullopt;
}

bool Measurement::subGroupSize() {
  std::optional<Reading> Taken = tryKernel("sub_group");
  if (!Taken)
    return false;
  Taken->Name = reading::SubGroupSize;
  const auto &Advertised = Target.SubGroupSizes;
  if (Taken->Value && Advertised && !Advertised->empty() &&
      !std::ranges::count(*Advertised, std::get<uint64_t>(*Taken->Value))) {
    Taken->ContradictsDriver = true;
    Taken->Note = "this size is not advertised";
  }
  row(reading::SubGroupSize) = *Taken;
  return true;
}

bool Measurement::subGroupSizes() {
  Reading &Row = row(reading::SubGroupSizes);
  if (!Target.SubGroupSizes || Target.SubGroupSizes->empty()) {
    Row.Note = "the driver gives no usable list";
    return true;
  }
  // A device with one size need not offer a means to ask for it.
  const Reading &Used = row(reading::SubGroupSize);
  if (Target.SubGroupSizes->size() == 1 &&
      Used.Value == DescriptorValue(Target.SubGroupSizes->front())) {
    Row.Source = Origin::Measured;
    return true;
  }

  uint64_t MaxGroup = std::get<uint64_t>(*row(reading::WorkGroupSize).Value);
  std::vector<uint64_t> Working;
  std::vector<std::string> Notes;
  bool Contradicted = false;
  for (uint64_t Size : *Target.SubGroupSizes) {
    std::string Image = fmt::format("sub_group_{}", Size);
    if (Size > MaxGroup ||
        !std::ranges::count(kernelImages(), Image, &KernelImage::Name)) {
      Notes.push_back(fmt::format("{} was not tried", Size));
      continue;
    }
    std::optional<Reading> Taken = tryKernel(Image);
    if (!Taken)
      return false;
    if (Taken->Value == DescriptorValue(Size)) {
      Working.push_back(Size);
      continue;
    }
    if (Taken->Value)
      Taken->Note =
          fmt::format("it runs as {}", std::get<uint64_t>(*Taken->Value));
    Notes.push_back(fmt::format("{} is advertised, but {}", Size, Taken->Note));
    Contradicted = true;
  }
  if (!Working.empty() || Contradicted)
    Row = {Row.Name, Working, Origin::Measured, "", Contradicted};
  Row.Note = join(Notes, "; ");
  return true;
}

bool Measurement::arithmetic(std::string_view Aspect) {
  std::optional<Reading> Taken = tryKernel(Aspect);
  if (!Taken)
    return false;
  bool Works = Taken->Value.has_value();
  std::optional<bool> Claimed = Target.has(Aspect);
  Reading &Row = row(Aspect);
  Row = {Row.Name, Works, Origin::Measured, "", Claimed == !Works};
  if (Row.ContradictsDriver)
    Row.Note =
        Works ? "it is not claimed" : "it is claimed, but " + Taken->Note;
  return true;
}

} // namespace

uint64_t widestGroupOf(const Device &Target) {
  uint64_t Items = Target.MaxWorkGroupSize.value_or(0);
  return Target.MaxWorkItemSizes
             ? std::min(Items, Target.MaxWorkItemSizes->back())
             : Items;
}

ProbeReport claimsOf(const Device &Target) {
  return {.Readings = {{std::string(reading::PreferredMultiple)},
                       claim(reading::WorkGroupSize, Target.MaxWorkGroupSize),
                       {std::string(reading::SubGroupSize)},
                       claim(reading::SubGroupSizes, Target.SubGroupSizes),
                       claim(reading::Fp64, Target.has(reading::Fp64)),
                       claim(reading::Fp16, Target.has(reading::Fp16))}};
}

ProbeReport measure(const Device &Target, const KernelRunner &Run) {
  return Measurement(Target, Run).take();
}

ProbeReport reportOf(const Outcome &Result) {
  switch (Result.What) {
  case Outcome::Answered:
    return fromWire<ProbeReport>(Result.Answer)
        .value_or(ProbeReport{.Failure = "the helper's answer is garbled"});
  case Outcome::Failed:
  case Outcome::NotRun:
    return {.Failure = Result.Message};
  case Outcome::Crashed:
  case Outcome::Hung:
  case Outcome::Exited:
    break;
  }
  bool IsDriversFault = Result.What == Outcome::Hung || Result.diedByItself();
  return {.Failure = (IsDriversFault ? "the driver " : "the helper ") +
                     Result.Message};
}

} // namespace syclect
