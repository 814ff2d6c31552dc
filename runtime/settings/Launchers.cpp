// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A process inherits the variables of every launcher above it, as under
/// "srun torchrun". Only the innermost one tells it from its siblings.

#include "settings/Launchers.h"

#include "selector/Mistake.h"
#include "support/Environment.h"
#include "support/Files.h"
#include "support/System.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>

namespace syclect {
namespace {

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

/// Flux tells only the job's tasks and nodes.
std::optional<unsigned> fluxTasksOnNode(std::string_view Size) {
  std::optional<unsigned> Tasks = number(Size);
  unsigned Nodes = number(variable("FLUX_JOB_NNODES").value_or("")).value_or(0);
  if (!Tasks || Nodes == 0 || *Tasks % Nodes != 0)
    return std::nullopt;
  return *Tasks / Nodes;
}

struct Launcher {
  const char *Name;
  const char *Index;
  const char *Count;
  std::optional<unsigned> (*ReadCount)(std::string_view) = number;
  /// Its process on the node, if that is sent the task's variables and does not
  /// have them itself.
  std::string_view Daemon = "";
};

/// In the order in which they usually nest, from the inside.
constexpr std::array Launchers{
    Launcher{"torchrun", "LOCAL_RANK", "LOCAL_WORLD_SIZE"},
    Launcher{"Open MPI", "OMPI_COMM_WORLD_LOCAL_RANK",
             "OMPI_COMM_WORLD_LOCAL_SIZE"},
    Launcher{"MVAPICH", "MV2_COMM_WORLD_LOCAL_RANK",
             "MV2_COMM_WORLD_LOCAL_SIZE"},
    Launcher{"MPICH, Intel MPI", "MPI_LOCALRANKID", "MPI_LOCALNRANKS"},
    Launcher{"PALS", "PALS_LOCAL_RANKID", "PALS_LOCAL_SIZE", number, "palsd"},
    Launcher{"Flux", "FLUX_TASK_LOCAL_ID", "FLUX_JOB_SIZE", fluxTasksOnNode,
             "flux-shell"},
    Launcher{"Slurm", "SLURM_LOCALID", "SLURM_STEP_TASKS_PER_NODE",
             slurmTasksOnNode, "slurmstepd"},
};

/// Goes up from this process through its ancestors, to the first that did not
/// start with the rank of each of these launchers.
const Launcher &innermostOf(const std::vector<const Launcher *> &Present) {
  constexpr int MaxDepth = 64;
  std::string Process = "self";
  for (int Depth = 0; Present.size() > 1 && Depth < MaxDepth; ++Depth) {
    // "PID (NAME) STATE PARENT ..."
    Expected<std::string> Status = readFile("/proc/" + Process + "/stat", 4096);
    if (!Status)
      break;
    for (const Launcher *Each : Present)
      if (contains(*Status, fmt::format(" ({}) ", Each->Daemon)))
        return *Each;
    Expected<std::string> Initial =
        readFile("/proc/" + Process + "/environ", 16 << 20);
    if (!Initial)
      break;
    std::vector<std::string_view> Entries = split(*Initial, '\0');
    for (const Launcher *Each : Present)
      if (std::ranges::count(Entries, fmt::format("{}={}", Each->Index,
                                                  *variable(Each->Index))) == 0)
        return *Each;
    std::vector<std::string_view> Fields =
        split(std::string_view(*Status).substr(Status->rfind(')') + 1), ' ');
    Process = Fields.size() > 2 ? Fields[2] : "";
  }
  return *Present[0];
}

} // namespace

Expected<Rank> localRank() {
  std::vector<const Launcher *> Present;
  std::vector<std::string> Names;
  for (const Launcher &Each : Launchers) {
    Names.emplace_back(Each.Name);
    if (variable(Each.Index))
      Present.push_back(&Each);
  }
  if (Present.empty())
    return Error{"no local rank is set by any of " + join(Names, ", ")};
  const Launcher &Own = innermostOf(Present);
  std::string Text = *variable(Own.Index);
  std::optional<unsigned> Index = number(Text);
  if (!Index)
    return Error{fmt::format("{}={} is not a rank", Own.Index, quote(Text))};
  return Rank{*Index, Own.ReadCount(variable(Own.Count).value_or("")),
              boundCpus()};
}

} // namespace syclect
