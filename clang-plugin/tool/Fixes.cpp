// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "tool/Fixes.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <map>
#include <set>

using namespace clang;
namespace fs = llvm::sys::fs;

namespace syclect {
namespace {

struct Edits {
  tooling::Replacements All;
  /// The instances of a template may each ask for the same edit.
  std::set<tooling::Replacement> Taken;
  std::vector<size_t> Findings;

  bool add(const std::vector<tooling::Replacement> &Fix) {
    tooling::Replacements Trial = All;
    for (const tooling::Replacement &Edit : Fix)
      if (!Taken.contains(Edit) && llvm::errorToBool(Trial.add(Edit)))
        return false;
    All = std::move(Trial);
    Taken.insert(Fix.begin(), Fix.end());
    return true;
  }
};

llvm::Error rewrite(const std::string &Path, const tooling::Replacements &All,
                    llvm::sys::TimePoint<> Analysed) {
  fs::file_status Status;
  auto Old = llvm::MemoryBuffer::getFile(Path);
  if (std::error_code Failure = Old ? fs::status(Path, Status) : Old.getError())
    return llvm::errorCodeToError(Failure);
  if (const auto Modified = Status.getLastModificationTime();
      Modified > Analysed && Modified <= std::chrono::system_clock::now())
    return llvm::createStringError("it changed during the analysis");
  if (!(Status.permissions() & fs::all_write))
    return llvm::createStringError("it is read-only");

  auto New = tooling::applyAllReplacements((*Old)->getBuffer(), All);
  if (!New)
    return New.takeError();
  if (llvm::Error Failure = llvm::writeToOutput(Path, [&](raw_ostream &File) {
        File << *New;
        return llvm::Error::success();
      }))
    return Failure;
  return llvm::errorCodeToError(fs::setPermissions(Path, Status.permissions()));
}

} // namespace

Fixed applyFixes(const std::vector<Finding> &Findings,
                 llvm::sys::TimePoint<> Analysed) {
  std::map<std::string, Edits> Files;
  for (const auto &[Index, Found] : llvm::enumerate(Findings))
    if (Found.IsNew && !Found.Fixes.empty())
      if (Edits &File = Files[Found.Fixes.front().getFilePath().str()];
          File.add(Found.Fixes))
        File.Findings.push_back(Index);

  Fixed Result{std::vector<bool>(Findings.size())};
  for (const auto &[Path, File] : Files) {
    if (llvm::Error Failure = rewrite(Path, File.All, Analysed)) {
      Result.Failures.push_back(
          {"cannot fix " + Path + ": " + toString(std::move(Failure))});
      continue;
    }
    for (size_t Index : File.Findings)
      Result.Applied[Index] = true;
  }
  return Result;
}

} // namespace syclect
