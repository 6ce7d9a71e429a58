//===- Judge.h - One planner for every source -------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_DRIVE_JUDGE_H
#define PERFECTSWITCH_DRIVE_JUDGE_H

#include "Drive/Remarks.h"
#include "Plan/Planner.h"
#include "Rewrite/TablePool.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
class ProfileSummaryInfo;
} // namespace llvm

namespace perfectswitch {

/// What the analyses say of the place of a lookup.
struct Setting {
  Goal G;
  bool MayBeVectorized;
  bool IsForced = false;
};

/// A partition, and what is to be done with it. Its parts refer to each other.
struct Verdict {
  explicit Verdict(Partition P) : Source(std::move(P)) {}
  Verdict(const Verdict &) = delete;

  bool isAccepted() const { return !Summary.Why; }

  Partition Source;
  SwitchModel Merged, Plain;
  std::optional<Plan> Chosen;
  Report Summary;
  /// By what factor the lookup scores better than the old code.
  double Gain = 0;
};

/// Holds what the lookups of a module share.
class Judge {
public:
  Judge(llvm::Module &M, llvm::ModuleAnalysisManager &MAM, const Options &Opts);

  const TargetInfo &getTarget(llvm::Function &F);
  Setting getSetting(llvm::BasicBlock &BB);
  /// \p P may legally be rewritten.
  std::unique_ptr<Verdict> decide(Partition P, Setting Where);
  /// Tells the user of \p V, which is about to be carried out.
  void announce(const Verdict &V, llvm::OptimizationRemarkEmitter &Emitter);

  llvm::FunctionAnalysisManager &FAM;
  const Options &Opts;
  TablePool Pool;

private:
  llvm::ProfileSummaryInfo &PSI;
  TargetOracle Oracle;
  SearchCache Searches;
  /// Prices point to these.
  llvm::DenseMap<llvm::Function *, std::unique_ptr<TargetInfo>> Targets;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_DRIVE_JUDGE_H
