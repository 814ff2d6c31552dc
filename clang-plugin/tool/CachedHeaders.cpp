// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A header is first built without the user's macros and folders. What it then
/// turns out to have looked for tells which of them it needs.

#include "tool/CachedHeaders.h"

#include "support/Files.h"
#include "support/Text.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

#include <map>
#include <set>

using llvm::StringRef;

namespace syclect {

bool isUserSearch(StringRef Option) {
  return Option == "-I" || Option == "-iquote";
}

bool mayHoldAny(const std::string &Folder, StringRef Names) {
  // A header map, which we do not read.
  if (llvm::sys::fs::is_regular_file(Folder))
    return true;
  // One listing saves asking for a thousand files.
  llvm::StringSet<> Listed{".", ".."};
  for (const std::string &Name : listFolder(Folder))
    Listed.insert(lower(Name));
  return llvm::any_of(split(Names, '\n'), [&](StringRef Name) {
    return Listed.contains(lower(Name.split('/').first)) &&
           llvm::sys::fs::is_regular_file(Folder + "/" + Name);
  });
}

namespace {

/// From a macro's name to its definition, which is empty for "#undef".
using MacroTable = std::map<std::string, std::string, std::less<>>;

/// The part of a file's surroundings that a header is built with.
struct Surroundings {
  MacroTable Macros;
  /// Of -I and -iquote.
  std::set<std::string> Folders;

  bool operator==(const Surroundings &) const = default;
};

class Chain {
public:
  Chain(const Invocation &What, const Prologue &Start, uint64_t CacheBytes)
      : What(What), Start(Start), CacheBytes(CacheBytes) {}

  /// Adds a header that holds these lines. False if there can be none.
  bool extend(const std::string &Includes);

  std::vector<PrecompiledHeader> Headers;

private:
  MacroTable macrosOf(llvm::function_ref<bool(StringRef)> IsChosen) const;
  Surroundings likelyToMatter() const;
  void addFolders(StringRef Sought, Surroundings &Given) const;
  void addMacros(const PrecompiledHeader &Header, Surroundings &Given) const;
  std::optional<PrecompiledHeader> get(const std::string &Includes,
                                       const Surroundings &Given) const;

  const Invocation &What;
  const Prologue &Start;
  const uint64_t CacheBytes;
};

/// What the chosen files, where "" is the command line, have changed in the
/// end.
MacroTable Chain::macrosOf(llvm::function_ref<bool(StringRef)> IsChosen) const {
  MacroTable Table;
  llvm::StringSet<> BuiltIn;
  for (const auto &[Name, Definition, File, RemovesBuiltIn] : Start.Macros) {
    if (!IsChosen(File))
      continue;
    if (RemovesBuiltIn)
      BuiltIn.insert(Name);
    if (Definition.empty() && !BuiltIn.contains(Name))
      Table.erase(Name);
    else
      Table[Name] = Definition;
  }
  return Table;
}

/// A guess that saves building a header only to learn that these matter.
Surroundings Chain::likelyToMatter() const {
  Surroundings Likely;
  for (const auto &[Name, Definition] :
       macrosOf(std::mem_fn(&StringRef::empty)))
    if (Name.starts_with('_') || Name.starts_with("SYCL") || Name == "NDEBUG")
      Likely.Macros[Name] = Definition;
  addFolders("sycl/sycl.hpp", Likely);
  return Likely;
}

/// A folder can only have changed the header if it has a file that was sought.
void Chain::addFolders(StringRef Sought, Surroundings &Given) const {
  for (const auto &[Option, Folder] : What.Search)
    if (isUserSearch(Option) && mayHoldAny(What.absolute(Folder), Sought))
      Given.Folders.insert(Folder);
}

/// A macro can only have changed the header if its name occurs there. Those
/// that the headers' own files define are in them already.
void Chain::addMacros(const PrecompiledHeader &Header,
                      Surroundings &Given) const {
  llvm::StringSet<> Inside;
  const auto AddFiles = [&](const PrecompiledHeader &Each) {
    for (const std::string &Path : llvm::make_first_range(Each.Files))
      Inside.insert(Path);
  };
  AddFiles(Header);
  for (const PrecompiledHeader &Earlier : Headers)
    AddFiles(Earlier);
  const MacroTable Outside =
      macrosOf([&](StringRef File) { return !Inside.contains(File); });

  for (std::string_view Name : split(Header.Identifiers, '\n'))
    if (auto Found = Outside.find(Name); Found != Outside.end())
      Given.Macros[Found->first] = Found->second;
}

std::optional<PrecompiledHeader> Chain::get(const std::string &Includes,
                                            const Surroundings &Given) const {
  // The macros are withdrawn at the end, since the file defines them again.
  std::string Before;
  std::string After;
  for (const auto &[Name, Definition] : Given.Macros) {
    Before += "#undef " + Name + "\n";
    if (!Definition.empty()) {
      Before += "#define " + Definition + "\n";
      After += "#undef " + Name + "\n";
    }
  }
  Invocation Like = What;
  llvm::erase_if(Like.Search, [&](const auto &Path) {
    return isUserSearch(Path.first) && !Given.Folders.contains(Path.second);
  });
  return PrecompiledHeader::get(Like,
                                Headers.empty() ? "" : Headers.back().Path,
                                Before + Includes + After, CacheBytes);
}

bool Chain::extend(const std::string &Includes) {
  for (Surroundings Given = likelyToMatter();;) {
    std::optional<PrecompiledHeader> Header = get(Includes, Given);
    if (!Header)
      return false;
    // One macro or folder may lead the header to others.
    Surroundings Next = Given;
    addMacros(*Header, Next);
    addFolders(Header->Sought, Next);
    if (Next != Given) {
      Given = std::move(Next);
      continue;
    }
    if (Header->Path.empty())
      return false;
    Headers.push_back(std::move(*Header));
    return true;
  }
}

/// With unnamed lambdas, DPC++ spells each kernel's name as a list of template
/// arguments, to look it up in the integration header. We have none, and for a
/// library's long names that is a sixth of the time. Without them, the same
/// empty answers come at once. The integration header includes this file first
/// too.
std::string withoutKernelTables(const std::string &SyclHeader) {
  const std::string Tables = folderOf(SyclHeader) + "/detail/kernel_desc.hpp";
  if (!exists(Tables))
    return {};
  return "#pragma push_macro(\"__SYCL_UNNAMED_LAMBDA__\")\n"
         "#undef __SYCL_UNNAMED_LAMBDA__\n"
         "#include \"" +
         Tables +
         "\"\n"
         "#pragma pop_macro(\"__SYCL_UNNAMED_LAMBDA__\")\n";
}

} // namespace

std::vector<PrecompiledHeader> cachedHeadersFor(const Invocation &What,
                                                const Prologue &Start,
                                                uint64_t CacheBytes) {
  if (Start.Header.empty())
    return {};
  // What a system header includes is one too.
  const std::string Marker =
      Start.HeaderIsSystem ? "# 1 \"<syclect>\" 3\n" : "";
  std::string Libraries;
  for (const std::string &Name : Start.Libraries)
    Libraries += "#include <" + Name + ">\n";

  Chain Built(What, Start, CacheBytes);
  if (Built.extend(Marker + withoutKernelTables(Start.Header) + "#include \"" +
                   Start.Header + "\"\n") &&
      !Libraries.empty())
    Built.extend(Libraries);
  return std::move(Built.Headers);
}

} // namespace syclect
