// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Choosing among kernels, and listing them.

#include "KernelList.h"

#include "selector/Mistake.h"
#include "stacks/KernelNames.h"
#include "support/Text.h"

#include <algorithm>
#include <fmt/core.h>

namespace syclect::tool {

Expected<Kernels> kernelsNamed(std::string_view Text, const Kernels &Among) {
  // A title may be pasted as it was printed.
  auto Plain = [](std::string_view Name) {
    std::string Result = lower(Name);
    std::erase(Result, ' ');
    return Result;
  };
  std::string Wanted = Plain(trim(Text));
  auto Matches = [&](const Kernel *Each) {
    std::string Name = Plain(Each->Name);
    for (size_t From = 0, At = 0; From < Wanted.size();) {
      size_t Gap = std::min(Wanted.find("...", From), Wanted.size());
      At = Name.find(Wanted.substr(From, Gap - From), At);
      if (At == Name.npos)
        return Each->Symbol == trim(Text);
      At += Gap - From;
      From = Gap + 3;
    }
    return true;
  };
  Kernels Found;
  std::ranges::copy_if(Among, std::back_inserter(Found), Matches);
  if (!Found.empty() || Wanted.empty())
    return Found;
  std::set<std::string> Names;
  for (const Kernel *Each : Among)
    Names.insert(templateOf(Each->Name));
  return Error{fmt::format(
      "no kernel has {} in its name; there are {}", quote(Text),
      Names.empty() ? "none" : listAtMost(8, {Names.begin(), Names.end()}))};
}

/// Of names that would be shortened alike, it shows the place where each parts
/// from its nearest.
static void shortenTitles(std::vector<KernelRow> &Rows) {
  std::map<std::string, std::set<std::string>> Alike;
  for (const KernelRow &Row : Rows)
    Alike[shortName(Row.Title)].insert(Row.Title);
  std::map<std::string, std::string> Titles;
  std::map<std::string, unsigned> Uses;
  for (const auto &[Short, Names] : Alike)
    for (auto It = Names.begin(); It != Names.end(); ++It) {
      auto Shared = [&](auto Other) -> size_t {
        return std::ranges::mismatch(*It, *Other).in1 - It->begin();
      };
      size_t Parting =
          std::max(It == Names.begin() ? 0 : Shared(std::prev(It)),
                   std::next(It) == Names.end() ? 0 : Shared(std::next(It)));
      std::string Title = *It == Short ? Short : templateOf(*It, Parting);
      if (unsigned Use = ++Uses[Title]; Use > 1)
        Title += fmt::format(" #{}", Use);
      Titles[*It] = Title;
    }
  for (KernelRow &Row : Rows)
    Row.Title = Titles[Row.Title];
}

std::vector<KernelRow>
rowsOf(const Kernels &List, bool All,
       const std::function<std::string(const Kernel &)> &FactsOf) {
  bool Folds = !All && List.size() > MostKernelRows;
  std::vector<KernelRow> Rows;
  std::map<std::string, size_t> Known;
  for (const Kernel *Each : List) {
    size_t Index = Rows.size();
    // A library may make several kernels of one line.
    if (Folds || (!All && !Each->Where.File.empty()))
      Index =
          Known
              .emplace(fmt::format("{}\n{}\n{}",
                                   Folds ? templateOf(Each->Name) : Each->Name,
                                   describe(Each->Where), FactsOf(*Each)),
                       Index)
              .first->second;
    if (Index == Rows.size())
      Rows.push_back({Each->Name});
    else if (Rows[Index].Title != Each->Name)
      Rows[Index].Title = templateOf(Each->Name);
    Rows[Index].Members.push_back(Each);
  }
  if (Folds && Rows.size() > MostKernelRows)
    Rows.resize(MostKernelRows);
  shortenTitles(Rows);
  // The lambdas of one function have one name, and may have no line.
  std::map<std::string, unsigned> Uses;
  for (KernelRow &Row : Rows)
    if (Row.Members.size() > 1)
      Row.Title += fmt::format(" ({})", Row.Members.size());
    else if (unsigned Use = ++Uses[Row.Title + describe(Row.Members[0]->Where)];
             Use > 1)
      Row.Title += fmt::format(" [{}]", Use);
  return Rows;
}

void printOmitted(const Kernels &List, const std::vector<KernelRow> &Rows,
                  unsigned Indent) {
  size_t Left = List.size();
  for (const KernelRow &Row : Rows)
    Left -= Row.Members.size();
  if (Left)
    fmt::print("{:{}}and {} more; see --kernel NAME, --all or --json\n", "",
               Indent, Left);
}

std::string describeLeftOut(size_t Count) {
  return fmt::format("Left out: {} of libraries. Name a library to verify it.",
                     counted(Count, "kernel"));
}

} // namespace syclect::tool
