// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "front/FrontendJob.h"

#include <algorithm>

namespace syclect {
namespace {

constexpr size_t MaxResponseFileBytes = 64 << 20;
constexpr unsigned MaxResponseFileNesting = 8;

/// Reads words as Clang does in a response file, up to the end of a line that
/// is outside any quotes.
std::vector<std::string> takeLine(std::string_view &Text) {
  std::vector<std::string> Words;
  bool InWord = false;
  char Quote = 0;
  while (!Text.empty()) {
    char Letter = Text.front();
    Text.remove_prefix(1);
    if (!Quote && Letter == '\n')
      break;
    if (!Quote && (Letter == ' ' || Letter == '\t' || Letter == '\r')) {
      InWord = false;
      continue;
    }
    if (!std::exchange(InWord, true))
      Words.emplace_back();
    if (Letter == '\\' && !Text.empty()) {
      Words.back() += Text.front();
      Text.remove_prefix(1);
    } else if (Quote ? Letter == Quote : Letter == '"' || Letter == '\'') {
      Quote = Quote ? '\0' : Letter;
    } else {
      Words.back() += Letter;
    }
  }
  return Words;
}

void expand(const std::string &Argument, unsigned Depth,
            std::vector<std::string> &Result) {
  if (Argument.starts_with('@') && Depth < MaxResponseFileNesting)
    if (auto Content = readFile(Argument.substr(1), MaxResponseFileBytes)) {
      for (std::string_view Rest = *Content; !Rest.empty();)
        for (const std::string &Word : takeLine(Rest))
          expand(Word, Depth + 1, Result);
      return;
    }
  Result.push_back(Argument);
}

} // namespace

std::vector<std::string>
expandResponseFiles(const std::vector<std::string> &Arguments) {
  std::vector<std::string> Result;
  for (const std::string &Argument : Arguments)
    expand(Argument, 0, Result);
  return Result;
}

std::optional<FrontendJob>
FrontendJob::from(std::vector<std::string> Arguments) {
  if (Arguments.size() < 5 || Arguments[1] != "-cc1" ||
      Arguments.end()[-3] != "-x")
    return std::nullopt;
  return FrontendJob{std::move(Arguments)};
}

std::vector<FrontendJob> FrontendJob::ofDriver(Command Driver) {
  // Before the inputs, which may follow "--".
  Driver.Arguments.insert(std::ranges::find(Driver.Arguments, "--"), "-###");
  Expected<Completion> Listing = Child(Driver, Child::Captured).wait();
  if (!Listing)
    return {};

  std::vector<FrontendJob> Jobs;
  std::string_view Rest = Listing->Stderr;
  for (size_t Start; (Start = Rest.find("\n \"")) != Rest.npos;) {
    Rest.remove_prefix(Start + 1);
    std::string_view After = Rest;
    std::vector<std::string> Words = takeLine(After);
    // The driver's own command line may be bound for the debug information.
    for (std::string &Word : Words)
      if (size_t Ours = Word.rfind(" -###"); Ours != Word.npos)
        Word.erase(Ours, 5);
    if (std::optional<FrontendJob> Job = from(std::move(Words)))
      Jobs.push_back(std::move(*Job));
  }
  return Jobs;
}

bool FrontendJob::has(std::string_view Flag) const {
  return std::ranges::find(Arguments, Flag) != Arguments.end();
}

std::string FrontendJob::valueOf(std::string_view Option) const {
  for (size_t I = Arguments.size() - 2; I > 0; --I) {
    if (Option.ends_with('=') && Arguments[I].starts_with(Option))
      return Arguments[I].substr(Option.size());
    if (Arguments[I] == Option)
      return Arguments[I + 1];
  }
  return {};
}

bool FrontendJob::isForDevice() const {
  return has("-fsycl-is-device") || has("-fcuda-is-device") ||
         has("-fopenmp-is-target-device") || has("-fopenmp-is-device");
}

} // namespace syclect
