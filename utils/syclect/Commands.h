// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The commands. Only Main.cpp knows CLI11; each command is a file of its own
/// that takes plain options.

#ifndef SYCLECT_TOOL_COMMANDS_H
#define SYCLECT_TOOL_COMMANDS_H

#include "resolve/Query.h"

namespace syclect::tool {

enum ExitCode {
  Success = 0,
  /// The answer is no: no device is left, a probe failed, a fault was found.
  Negative = 1,
  /// Bad arguments, or input that cannot be read.
  BadInput = 2,
  /// `run` has no device for the job.
  NotStarted = 125,
  CannotExecute = 126,
  CommandNotFound = 127,
};

struct ListOptions {
  Query Asked;
  bool Verbose = false;
  bool Json = false;
};
int list(const ListOptions &Options);

struct ExplainOptions {
  Query Asked;
  std::optional<unsigned> Ranks;
  bool Json = false;
};
int explain(const ExplainOptions &Options);

struct InspectOptions {
  std::string File;
  /// A part of the names of the kernels to show.
  std::string Kernel;
  bool All = false;
  bool Json = false;
};
int inspect(const InspectOptions &Options);

struct ProbeOptions {
  Query Asked;
  std::string Label;
  std::string SpirvFile;
  std::string Kernel;
  /// Seconds for each device.
  std::optional<unsigned> Timeout;
  bool NoCache = false;
  bool Json = false;
};
int probe(const ProbeOptions &Options);

struct VerifyOptions {
  /// Its program is each of those in turn.
  Query Asked;
  std::vector<std::string> Programs;
  /// As in InspectOptions.
  std::string Kernel;
  bool All = false;
  /// Seconds for each helper.
  std::optional<unsigned> Timeout;
  bool NoCache = false;
  bool Json = false;
  bool Sarif = false;
  /// The names of profiles, in place of this machine's devices.
  std::optional<std::string> On;
  /// What --on and --json have printed before.
  std::optional<std::string> Baseline;
  /// With neither, ocloc builds if there is one, and not too much to build.
  bool Build = false, NoBuild = false;
};
int verify(const VerifyOptions &Options);

struct RunOptions {
  Query Asked;
  bool Verify = false;
  bool Retry = false;
  /// The command line itself asks for a claim.
  bool Claims = false;
  /// "wait" or "wait=10m", if it asks for that.
  std::string Wait;
};
int run(const RunOptions &Options);

struct ReportOptions {
  Query Asked;
  bool Json = false;
};
int env(const ReportOptions &Options);

struct DoctorOptions {
  Query Asked;
  bool Json = false;
  bool Report = false;
  /// Asked is a command to run. The others are the limits of its runs.
  bool Try = false;
  std::optional<unsigned> Timeout, Runs;
};
int doctor(const DoctorOptions &Options);

struct SwitchOptions {
  /// A folder or an interpreter; empty for the active one.
  std::string Environment;
};
int enable(const SwitchOptions &Options);
int disable(const SwitchOptions &Options);

int scan(const Query &Asked);

/// Hands its arguments, which start with "check" or "lsp", to
/// libexec/syclect-check, which links Clang.
int check(const std::vector<std::string> &Arguments);

struct FlagsOptions {
  std::string Require;
  std::string Prefer;
  bool CompileOnly = false;
  bool LinkOnly = false;
};
int flags(const FlagsOptions &Options);

} // namespace syclect::tool

#endif
