// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// The commands. Only Main.cpp knows CLI11; each command is a file of its own
/// that takes plain options.

#ifndef SYCLECT_TOOL_COMMANDS_H
#define SYCLECT_TOOL_COMMANDS_H

#include <optional>
#include <string>
#include <vector>

namespace syclect::tool {

enum ExitCode {
  Success = 0,
  /// The answer is no: no device is left, a probe failed, a fault was found.
  Negative = 1,
  /// Bad arguments, or input that cannot be read.
  BadInput = 2,
  CannotExecute = 126,
  CommandNotFound = 127,
};

/// Which machine to look at, and through whose SYCL stack.
struct MachineOptions {
  /// A file written by `syclect scan`; empty for this machine.
  std::string File;
  /// Empty for the default stack.
  std::string Program;
  /// Those after "--". They may name a script that has settings of its own.
  std::vector<std::string> Arguments;
  /// The process in which Program runs, if its libraries are to count.
  std::optional<unsigned> Process;
  bool Rescan = false;
  /// As in ScanOptions.
  bool AskRuntime = false;
};

struct ListOptions {
  MachineOptions Machine;
  bool Verbose = false;
  bool Json = false;
};
int list(const ListOptions &Options);

struct ExplainOptions {
  MachineOptions Machine;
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
  MachineOptions Machine;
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
  MachineOptions Machine;
  /// As in InspectOptions.
  std::string Kernel;
  bool All = false;
  /// Seconds for each helper.
  std::optional<unsigned> Timeout;
  bool NoCache = false;
  bool Json = false;
};
int verify(const VerifyOptions &Options);

struct RunOptions {
  std::string Program;
  std::vector<std::string> Arguments;
  bool Verify = false;
};
int run(const RunOptions &Options);

struct EnvOptions {
  MachineOptions Machine;
  bool Json = false;
};
int env(const EnvOptions &Options);

struct DoctorOptions {
  MachineOptions Machine;
  bool Json = false;
};
int doctor(const DoctorOptions &Options);

int scan(const MachineOptions &Options);

/// Hands all its arguments to libexec/syclect-check, which links Clang.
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
