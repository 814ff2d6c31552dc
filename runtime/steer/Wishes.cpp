// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Syclect's variables, and the rank that a launcher gave this process.

#include "steer/Wishes.h"

#include "selector/Mistake.h"
#include "selector/Requirement.h"
#include "support/Environment.h"
#include "support/System.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>

namespace syclect {
namespace {

constexpr std::array PolicyWords{"auto", "strict", "selector", "off"};
constexpr std::array LogWords{"normal", "quiet", "explain"};
/// Every second one says yes.
constexpr std::array SwitchWords{"0",     "1",    "no",  "yes",
                                 "false", "true", "off", "on"};

/// Its position among Words; 0 for an empty value.
Expected<size_t> findWord(std::string_view Value,
                          std::span<const char *const> Words) {
  std::string Word = lower(unwrap(Value));
  auto Found = std::ranges::find(Words, Word);
  if (Found != Words.end() || Word.empty())
    return size_t(Word.empty() ? 0 : Found - Words.begin());
  return Error{fmt::format("{}: it is not one of {}", quote(Word),
                           join({Words.begin(), Words.end()}, ", "))};
}

/// The same for a variable, where a bad value counts as none.
size_t choice(std::string_view Name, std::span<const char *const> Words,
              std::vector<std::string> *Problems) {
  Expected<size_t> Found = findWord(variable(Name).value_or(""), Words);
  if (!Found && Problems)
    Problems->push_back(
        fmt::format("ignoring {}={}", Name, Found.error().Message));
  return Found ? *Found : 0;
}

Policy readPolicy(std::vector<std::string> *Problems) {
  return Policy(choice("SYCLECT_POLICY", PolicyWords, Problems));
}

LogLevel readLogLevel(std::vector<std::string> *Problems) {
  constexpr std::array Levels{LogLevel::Normal, LogLevel::Quiet,
                              LogLevel::Explain};
  return Levels[choice("SYCLECT_LOG", LogWords, Problems)];
}

template <auto Parse, const auto &...Arguments>
Expected<> check(std::string_view Value) {
  auto Parsed = Parse(Value, Arguments...);
  return Parsed ? Expected<>() : Parsed.error();
}

constexpr std::array WishTable{
    Wish{"selector", "ONEAPI_DEVICE_SELECTOR", check<parseSelector>},
    Wish{"require", "SYCLECT_REQUIRE", check<parseRequirements>},
    Wish{"policy", "SYCLECT_POLICY", check<findWord, PolicyWords>},
    Wish{"per_rank", "SYCLECT_PER_RANK", check<findWord, SwitchWords>},
};

/// No node has this many ranks, and the rank map is linear in their number.
constexpr uint64_t MaxLocalRanks = 1 << 20;

std::optional<unsigned> number(std::string_view Text) {
  std::optional<uint64_t> Value = parseDecimal(trim(Text));
  if (!Value || *Value > MaxLocalRanks)
    return std::nullopt;
  return unsigned(*Value);
}

/// Slurm lists the tasks of every node, with repeats folded: "4(x2),3".
std::optional<unsigned> slurmTasksOnNode(std::string_view List) {
  std::optional<unsigned> Node = number(variable("SLURM_NODEID").value_or(""));
  for (std::string_view Run : split(List, ',')) {
    std::vector<std::string_view> Fields = split(Run, '(');
    std::optional<unsigned> Nodes = 1;
    if (Fields.size() > 1 && Fields[1].starts_with('x'))
      Nodes = number(split(Fields[1].substr(1), ')')[0]);
    if (!Node || !Nodes)
      break;
    if (*Node < *Nodes)
      return number(Fields[0]);
    *Node -= *Nodes;
  }
  return std::nullopt;
}

struct Launcher {
  const char *Index;
  const char *Count;
  std::optional<unsigned> (*ReadCount)(std::string_view) = number;
};

/// The innermost comes first, since it inherits the variables of the others.
constexpr std::array Launchers{
    Launcher{"LOCAL_RANK", "LOCAL_WORLD_SIZE"}, // torchrun
    Launcher{"OMPI_COMM_WORLD_LOCAL_RANK", "OMPI_COMM_WORLD_LOCAL_SIZE"},
    Launcher{"MPI_LOCALRANKID", "MPI_LOCALNRANKS"}, // MPICH and Intel MPI
    Launcher{"PALS_LOCAL_RANKID", "PALS_LOCAL_SIZE"},
    Launcher{"SLURM_LOCALID", "SLURM_STEP_TASKS_PER_NODE", slurmTasksOnNode},
};

Expected<Rank> localRank() {
  for (const Launcher &Each : Launchers) {
    std::optional<std::string> Text = variable(Each.Index);
    if (!Text)
      continue;
    std::optional<unsigned> Index = number(*Text);
    if (!Index)
      return Error{
          fmt::format("{}={} is not a rank", Each.Index, quote(*Text))};
    return Rank{*Index, Each.ReadCount(variable(Each.Count).value_or("")),
                boundCpus()};
  }
  return Error{"no local rank is set by Open MPI, MPICH, Intel MPI, PALS or "
               "Slurm"};
}

} // namespace

std::span<const Wish> allWishes() { return WishTable; }

Request requestFromEnvironment(bool PerRank) {
  Request Wishes{.Selector = variable("ONEAPI_DEVICE_SELECTOR"),
                 .LegacyFilter = variable("SYCL_DEVICE_FILTER"),
                 .Require = variable("SYCLECT_REQUIRE")};
  Wishes.Mode = readPolicy(&Wishes.Problems);
  readLogLevel(&Wishes.Problems);
  size_t Switch = choice("SYCLECT_PER_RANK", SwitchWords, &Wishes.Problems);
  if (PerRank || Switch % 2 == 1) {
    if (Expected<Rank> Self = localRank())
      Wishes.Share = *Self;
    else
      Wishes.Problems.push_back("devices are not shared out by rank: " +
                                Self.error().Message);
  }
  return Wishes;
}

Policy policyFromEnvironment() { return readPolicy(nullptr); }

LogLevel logLevelFromEnvironment() { return readLogLevel(nullptr); }

} // namespace syclect
