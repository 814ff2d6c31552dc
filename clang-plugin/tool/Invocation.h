// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// Another compiler's job, in terms that our Clang understands.

#ifndef SYCLECT_TOOL_INVOCATION_H
#define SYCLECT_TOOL_INVOCATION_H

#include "front/FrontendJob.h"

namespace syclect {

/// The options are those of "clang -cc1", sorted by what they bear on.
struct Invocation {
  using Options = std::vector<std::string>;

  /// The target and the dialect.
  Options Language;
  /// Pairs of an option and a folder.
  std::vector<std::pair<std::string, std::string>> Search;
  /// Macros and files that come before the source.
  Options Preamble;
  Options Diagnostics;
  /// What followed "-fplugin-arg-syclect-".
  Options Plugin;

  /// Absolute. Relative paths start here.
  std::string Directory;
  std::string File;
  /// As for -x.
  std::string FileType;
  std::string Triple;

  Invocation(const FrontendJob &Job, std::string Directory);

  /// The whole command line, with More before the file.
  Options commandLine(const Options &More) const;

  std::string absolute(std::string_view Path) const;

private:
  void addTarget(const FrontendJob &Job);
  void addSearchPath(const std::string &Option, const std::string &Folder,
                     const std::string &TheirHeaders);
};

} // namespace syclect

#endif
