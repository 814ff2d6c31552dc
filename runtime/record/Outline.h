// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
/// \file
/// A file's host code, cut down to what decides whether the program adapts to
/// its device and which kernels it is bound to launch. One file cannot tell:
/// the query, the test, the exit and the launch may each be in another.

#ifndef SYCLECT_RECORD_OUTLINE_H
#define SYCLECT_RECORD_OUTLINE_H

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace syclect {

struct Outline {
  /// The numbers are stored. Each step also has a value: the set of features
  /// on whose answers it depends.
  enum class Op : uint8_t {
    /// Runs its children in order; its value is that of all of them.
    All = 0,
    /// Runs its children in order; has no value.
    Block = 1,
    /// Runs its first child, which then picks one of the others.
    Branch = 2,
    /// A block that a Break inside it jumps to the end of.
    Breakable = 3,
    /// The operand counts the Breakables to leave before the one it ends.
    Break = 4,
    /// The first child is the body, the others are handlers.
    Try = 5,
    /// The operand is a Status, and the children give the result.
    Return = 6,
    /// Ends the process. As Return.
    Exit = 7,
    Throw = 8,
    /// Calls the symbol in the operand, with one child for each parameter.
    Call = 9,
    /// Does something other than printing, with the children's values.
    Work = 10,
    /// Work by code that cannot be analysed and may launch kernels.
    Opaque = 11,
    /// Work that launches the record's kernel whose index is the operand.
    Launch = 12,
    /// Runs into the record's host need whose index is the operand.
    HostNeed = 13,
    /// The device's answer about the feature whose index is the operand.
    Ask = 14,
    /// Reads a variable of this function, by number.
    Local = 15,
    SetLocal = 16,
    /// Reads a member, global or captured variable, by symbol.
    Shared = 17,
    SetShared = 18,
  };
  static constexpr Op LastOp = Op::SetShared;

  enum class Status : uint8_t { Void = 0, Value = 1, Failure = 2 };

  /// Local 0 is a function's result, and its parameters follow.
  static constexpr uint32_t ResultLocal = 0;
  static constexpr uint32_t MaxParameters = 31;
  static constexpr uint32_t MaxLocals = 4096;
  static constexpr unsigned MaxDepth = 64;

  /// Trees are stored flat, each step before its children.
  struct Step {
    Op Kind = Op::Block;
    uint32_t Operand = 0;
    /// This step and all below it.
    uint32_t Size = 1;

    bool operator==(const Step &) const = default;
  };

  enum class Role : uint8_t { Plain = 0, Main = 1, Initializer = 2 };

  struct Function {
    Role Kind = Role::Plain;
    /// Its own symbol, then those of the virtual calls that may reach it.
    std::vector<uint32_t> Names;
    /// One tree.
    std::vector<Step> Body;

    bool operator==(const Function &) const = default;
  };

  /// Stands for all that the program's kernels need.
  static constexpr std::string_view AnyFeature = "*";
  /// A symbol that other files cannot name.
  static constexpr uint64_t Private = 0;

  /// For each function and variable, a hash of its linkage name, or Private.
  std::vector<uint64_t> Symbols;
  std::vector<std::string> Features;
  std::vector<Function> Functions;

  bool operator==(const Outline &) const = default;
};

/// The steps right below one, for a range-based for.
class Children {
public:
  explicit Children(const Outline::Step &Parent)
      : At(&Parent + 1), End(&Parent + Parent.Size) {}

  Children begin() const { return *this; }
  std::nullptr_t end() const { return nullptr; }
  bool operator!=(std::nullptr_t) const { return At != End; }
  const Outline::Step &operator*() const { return *At; }
  void operator++() { At += At->Size; }

  /// Removes the first, which must exist.
  const Outline::Step &take() { return *std::exchange(At, At + At->Size); }

private:
  const Outline::Step *At, *End;
};

/// Whether each body is one tree within the limits, and each operand names
/// something that exists. Whatever walks an outline relies on that.
bool isWellFormed(const Outline &Code, size_t Kernels, size_t HostNeeds);

} // namespace syclect

#endif
