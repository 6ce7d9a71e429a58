//===- Comparisons.h - The calls that compare strings -----------*- C++ -*-===//

#ifndef PERFECTSWITCH_STRINGS_COMPARISONS_H
#define PERFECTSWITCH_STRINGS_COMPARISONS_H

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
class CallBase;
} // namespace llvm

namespace perfectswitch::strings {

/// The library functions whose meaning the pass knows.
enum class Routine {
  None,
  Strlen,
  Strcmp,
  /// memcmp or bcmp.
  Memcmp,
  /// libstdc++'s std::string::compare(const char *). It lives in the shared
  /// library, and is what operator== calls before C++20.
  StringCompare,
  /// strncmp.
  PrefixCompare,
  /// strcasecmp, strncasecmp or strcoll.
  LocaleCompare,
};

/// What \p Call would be, going by its name, if builtins were allowed.
Routine getRoutineByName(const llvm::CallBase &Call);

/// What \p Call is; None under -fno-builtin or with an odd prototype.
Routine getRoutine(const llvm::CallBase &Call,
                   llvm::FunctionAnalysisManager &Analyses);

/// Finds the calls that may compare a string with a literal, so that the many
/// functions without one cost nothing.
class ComparisonIndex {
public:
  explicit ComparisonIndex(const llvm::Module &M);

  /// The calls in \p F, in order, that give constant text to a comparing
  /// routine or a wrapper.
  llvm::SmallVector<llvm::CallBase *> findSites(llvm::Function &F) const;

  /// Whether \p F is a small function around a comparing routine, such as an
  /// operator== that was not inlined.
  bool isWrapper(const llvm::Function *F) const { return Wrappers.contains(F); }

private:
  llvm::SmallPtrSet<const llvm::Function *, 16> Wrappers;
  llvm::SmallPtrSet<const llvm::Function *, 16> Callers;
};

} // namespace perfectswitch::strings

#endif // PERFECTSWITCH_STRINGS_COMPARISONS_H
