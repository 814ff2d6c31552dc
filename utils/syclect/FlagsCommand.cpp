// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// syclect flags.

#include "Commands.h"
#include "Output.h"
#include "selector/Requirement.h"
#include "support/Files.h"
#include "support/Installation.h"
#include "support/Text.h"

#include <algorithm>
#include <cctype>
#include <fmt/core.h>

namespace syclect::tool {
namespace {

bool isPlain(char Letter) {
  return std::isalnum(static_cast<unsigned char>(Letter)) ||
         std::string_view("+,-./:=@_").find(Letter) != std::string_view::npos;
}

/// Make hands the flags to a shell, but a shell's own $(...) would keep any
/// quotes. So the list is written to need none, and the plugin undoes this.
std::string escape(std::string_view List) {
  return percentEncoded(List, isPlain);
}

std::string pathTo(std::string_view Relative) {
  std::string Path = installedFile(Relative);
  return std::ranges::all_of(Path, isPlain) ? Path : shellQuote(Path);
}

} // namespace

int flags(const FlagsOptions &Options) {
  auto Required = parseRequirements(Options.Require);
  if (!Required)
    return fail(Required.error());
  auto Preferred = parsePreferences(Options.Prefer);
  if (!Preferred)
    return fail(Preferred.error());

  std::vector<std::string> Flags;
  if (!Options.LinkOnly) {
    constexpr std::string_view Plugin = "lib/libsyclect-plugin.so";
    if (!exists(installedFile(Plugin)))
      return fail({"the plugin is not installed: there is no " +
                   installedFile(Plugin) + "; --libs works without it"});
    // Unlike -fplugin, this draws no warning from icpx.
    Flags = {"-I" + pathTo("include"), "-Xclang -load -Xclang", pathTo(Plugin)};
    if (!Required->empty())
      Flags.push_back("-fplugin-arg-syclect-require=" +
                      escape(Options.Require));
    if (!Preferred->empty())
      Flags.push_back("-fplugin-arg-syclect-prefer=" + escape(Options.Prefer));
  }
  if (!Options.CompileOnly)
    Flags.insert(Flags.end(), {"-L" + pathTo("lib"),
                               "-Wl,-rpath," + pathTo("lib"), "-lsyclect"});
  fmt::print("{}\n", join(Flags, " "));
  return Success;
}

} // namespace syclect::tool
