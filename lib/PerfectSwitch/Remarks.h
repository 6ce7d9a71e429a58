//===- Remarks.h - What the pass tells the user -----------------*- C++ -*-===//

#ifndef PERFECTSWITCH_REMARKS_H
#define PERFECTSWITCH_REMARKS_H

#include "Plan/Price.h"
#include "Refusal.h"

namespace llvm {
class DiagnosticInfoOptimizationBase;
class Instruction;
class OptimizationRemarkEmitter;
} // namespace llvm

namespace perfectswitch {

inline constexpr char PassName[] = "perfect-switch";

/// A way to do a lookup, as the user hears of it.
struct Offer {
  std::string Method;
  llvm::StringRef Form;
  Price Cost;
};

/// Reports on one switch or one chain of compares.
class Remarks {
public:
  /// The subject is called "\p Noun of \p NumCases cases".
  Remarks(llvm::OptimizationRemarkEmitter &Emitter,
          const llvm::Instruction &Subject, llvm::StringRef Noun,
          size_t NumCases)
      : Emitter(Emitter), Subject(Subject), Noun(Noun), NumCases(NumCases) {}

  /// Points at the function's own code, if the subject was inlined into it.
  Remarks &pointAtCaller() {
    PointsAtCaller = true;
    return *this;
  }

  /// Records how many clusters LLVM makes of a switch.
  void setClusters(size_t Count) { NumClusters = Count; }

  void rewritten(const Offer &Taken, const Price &Baseline) const;
  void refused(const Refusal &Why) const;
  /// A refusal on grounds of cost.
  void declined(const Refusal &Why, const Offer &Best,
                const Price &Baseline) const;
  void considered(const Offer &Candidate, const Price &Baseline) const;

private:
  template <class Remark>
  void emit(llvm::StringRef Name, llvm::StringRef Verb,
            llvm::function_ref<void(llvm::DiagnosticInfoOptimizationBase &)>
                Explain) const;

  llvm::OptimizationRemarkEmitter &Emitter;
  const llvm::Instruction &Subject;
  llvm::StringRef Noun;
  size_t NumCases;
  size_t NumClusters = 0;
  bool PointsAtCaller = false;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_REMARKS_H
