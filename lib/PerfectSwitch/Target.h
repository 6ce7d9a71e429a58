//===- Target.h - What a function's target can do ---------------*- C++ -*-===//

#ifndef PERFECTSWITCH_TARGET_H
#define PERFECTSWITCH_TARGET_H

#include "PerfectHash/Search.h"
#include "PerfectSwitch/Options.h"
#include <memory>

namespace llvm {
class Function;
class Module;
class TargetLibraryInfo;
class TargetMachine;
class TargetTransformInfo;
} // namespace llvm

namespace perfectswitch {

struct Refusal;

struct TargetInfo {
  const llvm::TargetTransformInfo *TTI = nullptr;
  /// Set only where strings are looked up.
  const llvm::TargetLibraryInfo *Library = nullptr;
  bool CanCallMemchr = false;
  bool CanCallMemcmp = false;
  /// Whether a byte may fault though another in its page does not.
  bool TagsMemory = false;
  /// Set if a tool instruments the module that must see the code as it is.
  const Refusal *Instrumentation = nullptr;
  /// Not a GPU, and has lookup tables and a multiplier.
  bool IsSupported = false;
  bool IsX86 = false;
  /// An address in a table would need a dynamic relocation.
  bool IsPIC = false;
  bool AllowsRelativeTables = false;
  /// Whether the ABI keeps data that is relocated on loading within 2 GiB of
  /// code and plain constants.
  bool IsDataNear = false;
  /// Whether a function pointer is known to be the address of the code, and no
  /// descriptor, thunk or index.
  bool HasPlainFunctionPointers = false;
  bool AllowsJumpTables = false;
  /// Whether float and double arithmetic needs no runtime library.
  bool HasHardFloat = false;
  bool HasUnalignedAccess = false;
  bool HasPopcount = false;
  bool HasFastPext = false;
  bool HasAVX = false;
  /// Whether inline assembly in the default syntax would assemble.
  bool TakesAssembly = false;
  unsigned WordBits = 0;
  /// The widest integer vector compare allowed; 0 for none.
  unsigned VectorBits = 0;

  unsigned MinJumpTableEntries = 0;
  /// The least percentage of a jump table that LLVM wants filled.
  unsigned JumpTableDensity = 0;
  unsigned JumpTableDensityForSize = 0;

  // In cycles, from the scheduling model.
  unsigned MispredictPenalty = 0;
  unsigned LoadLatency = 0;
  unsigned IssueWidth = 0;

  perfecthash::SearchOptions getSearchOptions(const Options &Opts,
                                              bool PreferSize) const;
};

/// Answers for the functions of one module. A plugin is not handed the host's
/// TargetMachine, so this makes one of its own on first use.
class TargetOracle {
public:
  TargetOracle();
  ~TargetOracle();

  TargetInfo describe(const llvm::Function &F,
                      const llvm::TargetTransformInfo &TTI);
  /// Null if the host has no back end for the module.
  llvm::TargetMachine *getMachine(const llvm::Module &M);

private:
  bool tagsPointers(const llvm::Module &M);

  std::unique_ptr<llvm::TargetMachine> Machine;
  std::optional<bool> TagsPointers;
  std::optional<const Refusal *> Instrumentation;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_TARGET_H
