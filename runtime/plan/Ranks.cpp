// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Ranks do not talk to each other here. Each derives the same map from the
/// same devices, and takes its own entry.

#include "plan/Ranks.h"

#include "plan/Choice.h"
#include "plan/Fit.h"

#include <algorithm>

namespace syclect {
namespace {

/// One physical device or tile, as the first back end that reaches it shows it.
using Unit = const Device *;

bool contains(const Device &Whole, const Device &Part) {
  return Whole.Api == Part.Api && Whole.Path.size() < Part.Path.size() &&
         std::equal(Whole.Path.begin(), Whole.Path.end(), Part.Path.begin());
}

/// The kept devices that ranks may be given. A wildcard does not put one rank
/// on the CPU while the others get GPUs; naming the CPU does.
std::vector<const Device *> poolOf(const Workload &Work, const Plan &Decision,
                                   std::optional<Backend> Api) {
  std::vector<const Verdict *> Usable;
  for (const Verdict &Each : Decision.Verdicts)
    if (Each.isKept() && Api.value_or(Each.Target->Api) == Each.Target->Api)
      Usable.push_back(&Each);
  narrowTo(Usable, [&](const Verdict *Each) {
    return wouldTake(Work, *Each->Target) == Taking::Yes;
  });
  narrowTo(Usable, [](const Verdict *Each) { return !Each->IsAvoided; });
  for (DeviceType Type : {DeviceType::Gpu, DeviceType::Cpu})
    if (std::ranges::any_of(Usable, [&](const Verdict *Each) {
          return Each->Target->Type == Type;
        })) {
      narrowTo(Usable, [&](const Verdict *Each) {
        return Each->Target->Type == Type || Each->NamedByIndex ||
               Each->NamedByType;
      });
      break;
    }

  std::vector<const Device *> Pool;
  for (const Verdict *Each : Usable)
    if (Each->Target->Parts.empty() ||
        std::ranges::none_of(Usable, [&](const Verdict *Other) {
          return contains(*Each->Target, *Other->Target);
        }))
      Pool.push_back(Each->Target);
  return Pool;
}

std::vector<Unit> unitsOf(const std::vector<const Device *> &Pool) {
  std::vector<Unit> Units;
  std::set<std::string_view> Ids;
  // One back end may show a card whole and another as tiles.
  std::map<std::string_view, Backend> Cards;
  for (const Device *Each : Pool)
    if ((!Each->Pci ||
         Cards.emplace(*Each->Pci, Each->Api).first->second == Each->Api) &&
        Ids.insert(Each->Id).second)
      Units.push_back(Each);
  return Units;
}

/// Where a rank is bound: its NUMA node, and how many ranks of its own width
/// would fit before it there.
struct Binding {
  unsigned Node;
  size_t Slot;
};

std::optional<Binding> bindingOf(const Inventory &Machine, const Rank &Self) {
  for (const auto &[Node, Cpus] : Machine.NumaCpus) {
    if (Self.Cpus.empty() || !std::ranges::includes(Cpus, Self.Cpus))
      continue;
    auto First = std::ranges::find(Cpus, Self.Cpus[0]);
    // The first run only: hyperthreads are numbered in a run of their own.
    auto Last =
        std::mismatch(First, Cpus.end(), Self.Cpus.begin(), Self.Cpus.end());
    return Binding{Node, size_t((First - Cpus.begin()) / (Last.first - First))};
  }
  return std::nullopt;
}

/// Units are sorted by NUMA node, and given to the ranks in blocks. That is
/// near already when the launcher fills one node after the other. When it deals
/// ranks out to the nodes in turn, those that are far from their unit swap.
Unit nearUnit(const std::vector<Unit> &Units, size_t Index, size_t Count,
              std::optional<Binding> Bound) {
  std::map<unsigned, std::vector<Unit>> ByNode;
  for (Unit Each : Units)
    ByNode[*Each->NumaNode].push_back(Each);
  auto Home = Bound ? ByNode.find(Bound->Node) : ByNode.end();
  // With room for everyone on any node, each rank simply stays where it is.
  if (std::ranges::all_of(ByNode, [&](const auto &Node) {
        return Node.second.size() >= Count;
      }))
    return (Home == ByNode.end() ? ByNode.begin() : Home)->second[Index];

  std::vector<unsigned> Nodes;
  std::vector<Unit> Sorted;
  for (const auto &[Node, OnNode] : ByNode) {
    Nodes.push_back(Node);
    Sorted.insert(Sorted.end(), OnNode.begin(), OnNode.end());
  }
  auto InBlocks = [&](size_t R) { return Sorted[R * Sorted.size() / Count]; };
  auto InTurn = [&](size_t R) { return Nodes[R % Nodes.size()]; };
  if (!Bound || InBlocks(Index)->NumaNode == Bound->Node ||
      InTurn(Index) != Bound->Node || Bound->Slot > Index / Nodes.size())
    return InBlocks(Index);

  std::map<unsigned, std::vector<size_t>> Arriving, Leaving;
  for (size_t R = 0; R < Count; ++R)
    if (InBlocks(R)->NumaNode != InTurn(R)) {
      Arriving[InTurn(R)].push_back(R);
      Leaving[*InBlocks(R)->NumaNode].push_back(R);
    }
  for (unsigned Node : Nodes)
    if (Arriving[Node].size() != Leaving[Node].size())
      return InBlocks(Index);
  const std::vector<size_t> &Queue = Arriving[Bound->Node];
  return InBlocks(
      Leaving[Bound->Node][std::ranges::find(Queue, Index) - Queue.begin()]);
}

Unit unitFor(const Inventory &Machine, const Rank &Self,
             const std::vector<Unit> &Units) {
  auto NodeOf = [](Unit Each) { return Each->NumaNode; };
  auto [Lowest, Highest] = std::ranges::minmax(Units, {}, NodeOf);
  if (!NodeOf(Lowest) || NodeOf(Lowest) == NodeOf(Highest) ||
      Self.Count.value_or(0) <= Self.Index)
    return Units[Self.Index % Units.size()];
  return nearUnit(Units, Self.Index, *Self.Count, bindingOf(Machine, Self));
}

/// Shares out the devices of one back end, or of all.
void shareOut(const Inventory &Machine, const Rank &Self, const Workload &Work,
              std::optional<Backend> Api, std::set<std::string> &OwnIds,
              Plan &Decision) {
  std::vector<const Device *> Pool = poolOf(Work, Decision, Api);
  if (Pool.empty())
    return;
  // A device that the rank has on another back end is its own on this one too.
  auto Known = std::ranges::find_if(
      Pool, [&](Unit Each) { return OwnIds.contains(Each->Id); });
  Unit Mine =
      Known != Pool.end() ? *Known : unitFor(Machine, Self, unitsOf(Pool));
  OwnIds.insert(Mine->Id);
  if (!Decision.RankDevice)
    Decision.RankDevice = Mine;
  for (Verdict &Each : Decision.Verdicts) {
    const Device &Target = *Each.Target;
    // A program that asks for a CPU beside its GPU still finds one.
    bool AlsoNeeded = Work.SelectedTypes.contains(Target.Type) &&
                      std::ranges::count(Pool, Target.Type, &Device::Type) == 0;
    if (Each.isKept() && Api.value_or(Target.Api) == Target.Api &&
        !OwnIds.contains(Target.Id) && !AlsoNeeded)
      Each.hide(Step::Rank, reason::NotThisRanks{Self.Index, Mine});
  }
}

} // namespace

void splitIntoTiles(const Inventory &Machine, Plan &Decision) {
  // Roots that share an address are tiles already, and their parts are slices.
  auto IsCard = [&](const Device &Target) {
    return Target.Type == DeviceType::Gpu && Target.Path.size() == 1 &&
           (!Target.Pci ||
            std::ranges::count_if(Machine.Devices, [&](const Device &Root) {
              return Root.Driver == Target.Driver && Root.Pci == Target.Pci;
            }) == 1);
  };
  std::vector<Verdict> Split;
  for (const Verdict &Each : Decision.Verdicts) {
    Split.push_back(Each);
    if (!Each.isKept() || Each.Target->Parts.empty() || !IsCard(*Each.Target))
      continue;
    Split.back().hide(Step::Rank, reason::SplitIntoTiles{});
    for (const Device &Tile : Each.Target->Parts)
      if (std::ranges::count(Decision.Verdicts, &Tile, &Verdict::Target) == 0)
        Split.emplace_back(Each).Target = &Tile;
  }
  Decision.Verdicts = std::move(Split);
}

void applyRankShare(const Inventory &Machine, const Rank &Self,
                    const Workload &Work, Plan &Decision) {
  std::set<std::string> OwnIds;
  if (Machine.Software.SpansBackends)
    return shareOut(Machine, Self, Work, std::nullopt, OwnIds, Decision);
  // OpenCL comes last, since its drivers obey the others' masks.
  for (Backend Api : ScannedBackends)
    if (Api != Backend::OpenCL)
      shareOut(Machine, Self, Work, Api, OwnIds, Decision);
  shareOut(Machine, Self, Work, Backend::OpenCL, OwnIds, Decision);
}

} // namespace syclect
