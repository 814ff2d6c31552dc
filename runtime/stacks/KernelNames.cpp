// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// What the mangled name of a kernel in a device image tells.

#include "stacks/KernelNames.h"

#include "support/Text.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <cxxabi.h>
#include <memory>

namespace syclect {
namespace {

constexpr std::string_view NamedWrapper = "19__pf_kernel_wrapperI";

/// Substitutions can expand exponentially. One that is used N times
/// makes the text at most N + 1 times as long.
bool isSafeToDemangle(std::string_view Symbol) {
  if (Symbol.size() <= 256 || Symbol.size() > 1024)
    return Symbol.size() <= 256;
  std::map<std::string_view, unsigned> Uses;
  for (size_t At = 0; (At = Symbol.find_first_of("ST", At)) != Symbol.npos;
       ++At)
    if (size_t End = Symbol.substr(At, 4).find('_'); End != Symbol.npos)
      ++Uses[Symbol.substr(At, End)];
  double Growth = 1;
  for (auto [Reference, Count] : Uses)
    Growth *= Count + 1;
  return Growth < 1e5;
}

/// Takes "4main" off the front and returns "main".
std::string_view takeIdentifier(std::string_view &Mangled) {
  size_t Length = 0;
  const char *End =
      std::from_chars(Mangled.data(), Mangled.data() + Mangled.size(), Length)
          .ptr;
  Mangled.remove_prefix(End - Mangled.data());
  std::string_view Identifier = Mangled.substr(0, Length);
  Mangled.remove_prefix(Identifier.size());
  return Identifier;
}

/// Without demangling, finds the first qualified name outside namespace sycl:
/// that of the leading type, or of a function that encloses a lambda. It takes
/// all up to there off the front.
std::string takeRoughName(std::string_view &Mangled, bool AtName = true) {
  while (!Mangled.empty()) {
    std::string Name;
    while (!Mangled.empty() && Mangled[0] >= '1' && Mangled[0] <= '9') {
      std::string_view Part = takeIdentifier(Mangled);
      if (Part.empty())
        return {};
      if (!Part.starts_with("_GLOBAL__N"))
        Name.append(Name.empty() ? "" : "::").append(Part);
    }
    if (AtName && !Name.empty() && !Name.starts_with("sycl::"))
      return Name;
    if (Mangled.empty())
      break;
    bool Qualifier =
        Mangled[0] == 'N' || Mangled[0] == 'K' || Mangled[0] == 'L';
    AtName = Mangled[0] == 'Z' || (AtName && Name.empty() && Qualifier);
    Mangled.remove_prefix(1);
  }
  return {};
}

/// Shortens "ns::f(int)::{lambda()#1}" to "ns::f" and "f(int)::Name" to "Name".
std::string_view withoutLocalScopes(std::string_view Name) {
  size_t Function = Name.npos, Last = 0;
  int Depth = 0;
  for (size_t At = 0; At < Name.size(); ++At) {
    char Here = Name[At];
    if (Depth == 0 && Name.substr(At).starts_with("::"))
      Last = At + 2;
    bool Parameters =
        Here == '(' && At != Last && !Name.substr(0, At).ends_with("operator");
    if (Depth == 0 && Function == Name.npos) {
      if (Parameters)
        Function = At;
      else if (Here == '{')
        Function = At < 2 ? Name.size() : At - 2;
    }
    Depth += (Here == '(' || Here == '<' || Here == '{') -
             (Here == ')' || Here == '>' || Here == '}');
  }
  if (Function == Name.npos)
    return Name;
  bool NamedType = Last > Function && Last < Name.size() && Name[Last] != '{' &&
                   Name[Last] != '$';
  return NamedType ? Name.substr(Last) : Name.substr(0, Function);
}

bool isPartOfName(char Letter) {
  return std::isalnum(static_cast<unsigned char>(Letter)) || Letter == '_' ||
         Letter == ':';
}

/// Among a library's template arguments, the first name that is not the
/// library's own. That is the function, or the function object, that it runs.
std::string_view wrappedNameIn(std::string_view Name) {
  constexpr std::string_view Plain[] = {
      "bool",   "char",     "const",    "double",   "false",   "float", "int",
      "lambda", "long",     "operator", "short",    "signed",  "std",   "sycl",
      "true",   "unsigned", "void",     "volatile", "_Float16"};
  auto RootOf = [](std::string_view Word) {
    return Word.substr(0, Word.find_first_of(":<"));
  };
  for (size_t At = Name.find('<'); At < Name.size(); ++At) {
    size_t End =
        std::ranges::find_if_not(Name.substr(At), isPartOfName) - Name.begin();
    std::string_view Word = Name.substr(At, End - At);
    At = End;
    // An enumerator is spelled "(Type)3".
    if (!Word.empty() &&
        (Word[0] == '_' || std::isalpha(static_cast<unsigned char>(Word[0]))) &&
        !Name.substr(End).starts_with(')') && RootOf(Word) != RootOf(Name) &&
        std::ranges::count(Plain, RootOf(Word)) == 0)
      return Word.substr(0, Word.find_last_not_of(':') + 1);
  }
  return {};
}

/// Without as many of its namespaces as it takes.
std::string endOf(std::string_view Name, size_t Longest) {
  while (Name.size() > Longest && contains(Name, "::"))
    Name.remove_prefix(Name.find("::") + 2);
  return abridge(printable(Name), Longest);
}

constexpr std::string_view GenericWrapper = "15__sscp_dispatch";

/// That of the template whose name starts with Start; empty if there is none.
std::string_view firstArgumentOf(std::string_view Start,
                                 std::string_view Name) {
  size_t Open = Name.find('<', Name.find(Start));
  int Depth = 0;
  for (size_t At = Open; At < Name.size(); ++At) {
    Depth += contains("(<{", Name.substr(At, 1)) -
             contains(")>}", Name.substr(At, 1));
    if (Depth == 0 || (Depth == 1 && Name[At] == ','))
      return trim(Name.substr(Open + 1, At - Open - 1));
  }
  return {};
}

} // namespace

std::string kernelTypeOf(const std::string &Symbol) {
  constexpr std::string_view OfTypeInfo = "typeinfo name for ";
  std::string Name = demangle(Symbol);
  if (Name.starts_with(OfTypeInfo))
    return Name.substr(OfTypeInfo.size());
  for (std::string_view Wrapper :
       {"__sscp_dispatch::", "_kernel_name<", "__acpp_kernel<"})
    if (std::string_view Type = firstArgumentOf(Wrapper, Name); !Type.empty())
      return std::string(Type);
  return Name;
}

std::string demangle(const std::string &Symbol) {
  if (!Symbol.starts_with("_Z") || !isSafeToDemangle(Symbol))
    return {};
  std::unique_ptr<char, void (*)(void *)> Text(
      abi::__cxa_demangle(Symbol.c_str(), nullptr, nullptr, nullptr),
      std::free);
  if (Text)
    return Text.get();
  // Before GCC 13 the demangler does not know _Float16, so a type that no
  // kernel can use stands in.
  return contains(Symbol, "DF16_")
             ? replaced(demangle(replaced(Symbol, "DF16_", "Dd")), "decimal64",
                        "_Float16")
             : "";
}

KernelOrigin originOf(std::string_view Symbol) {
  // AdaptiveCpp's own kernels are lambdas of its namespace.
  if (size_t At = Symbol.find(GenericWrapper); At != Symbol.npos) {
    Symbol.remove_prefix(At + GenericWrapper.size());
    takeIdentifier(Symbol);
    Symbol.remove_prefix(
        std::min(Symbol.find_first_not_of("IZNK"), Symbol.size()));
    if (!Symbol.starts_with("S0_"))
      return KernelOrigin::User;
    return contains(Symbol, "reduction") ? KernelOrigin::Reduction
                                         : KernelOrigin::Service;
  }
  if (!Symbol.starts_with("_ZTS"))
    return KernelOrigin::User;
  std::string_view Name = Symbol.substr(4);
  auto Mentions = [&](std::string_view Part) {
    return Name.find(Part) != Name.npos;
  };
  // DPC++ declares the names of most fills and copies outside its namespace.
  std::string_view Rest = Name;
  std::string_view Global = takeIdentifier(Rest);
  if (Global.starts_with("__usm") || Global == "__fill")
    return KernelOrigin::Service;
  Name.remove_prefix(std::min(Name.find_first_not_of("ZNK"), Name.size()));
  if (!Name.starts_with("4sycl3_V1"))
    return KernelOrigin::User;
  if (Name.starts_with("4sycl3_V17handler") ||
      std::ranges::any_of(std::array{"7handler4fill", "7handler4copy", "__usm",
                                     "6__fill", "__copy", "__sycl_service_"},
                          Mentions))
    return KernelOrigin::Service;
  if (Mentions("18RoundedRangeKernel") || Mentions(NamedWrapper))
    return KernelOrigin::RangeWrapper;
  return Mentions("eduction") ? KernelOrigin::Reduction : KernelOrigin::User;
}

std::string withoutNoise(std::string Name) {
  for (std::string_view Noise : {"(anonymous namespace)::", "_V1::",
                                 "__sycl_kernel_", "detail::half_impl::"})
    Name = replaced(std::move(Name), Noise, "");
  return Name;
}

std::string kernelName(const std::string &Symbol) {
  std::string_view Type = Symbol;
  Type.remove_prefix(Type.starts_with("_ZTS") ? 4 : 0);
  if (KernelOrigin Origin = originOf(Symbol); Origin != KernelOrigin::User) {
    if (size_t At = Type.find(NamedWrapper); At != Type.npos)
      Type.remove_prefix(At + NamedWrapper.size());
    if (size_t At = Type.find(GenericWrapper); At != Type.npos)
      Type.remove_prefix(At + GenericWrapper.size());
    std::string Enclosing =
        takeRoughName(Type, /*AtName=*/Symbol.starts_with("_ZTS"));
    if (Origin == KernelOrigin::Reduction)
      return Enclosing.empty() ? "reduction" : "reduction in " + Enclosing;
    if (!Enclosing.empty())
      return Enclosing;
  }
  std::string Name = kernelTypeOf(Symbol);
  if (Name.empty()) {
    Name = Symbol.starts_with("_Z") ? takeRoughName(Type) : "";
    std::string Inner = takeRoughName(Type, /*AtName=*/false);
    return Name.empty()    ? Symbol
           : Inner.empty() ? Name
                           : Name + "<..." + Inner + "...>";
  }
  Name = withoutNoise(std::move(Name));
  // main is the one function that is spelled without parameters.
  if (Name.starts_with("main::"))
    Name.insert(4, "()");
  return std::string(withoutLocalScopes(Name));
}

std::string nameOf(const Kernel &Which) {
  return Which.Name.empty() ? kernelName(Which.Symbol) : Which.Name;
}

std::string templateOf(std::string_view Name, size_t Parting) {
  constexpr size_t LongestPiece = 24;
  size_t Open = Name.find('<');
  if (Open == Name.npos || Name.substr(0, Open).ends_with("operator"))
    return endOf(Name, LongestShortName);
  std::string Piece = endOf(wrappedNameIn(Name), LongestPiece);
  if (Piece.empty() && Parting > Open && Parting < Name.size()) {
    size_t Start = std::max(
        Name.find_last_of("<, ({:", Parting - 1) + 1,
        prefixOf(Name, Parting - std::min(Parting, LongestPiece / 2)).size());
    Piece = printable(prefixOf(
        Name.substr(Start, Name.find_first_of("<>", Parting + 1) - Start),
        LongestPiece));
  }
  std::string Arguments = Piece.empty() ? "<...>" : "<..." + Piece + "...>";
  return endOf(Name.substr(0, Open),
               LongestShortName -
                   std::min(Arguments.size(), LongestPiece / 2)) +
         Arguments;
}

std::string shortName(std::string_view Name) {
  return Name.size() > LongestShortName ? templateOf(Name) : printable(Name);
}

} // namespace syclect
