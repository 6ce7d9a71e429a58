//===- RefusalLog.h - One remark for each search left -----------*- C++ -*-===//

#ifndef PERFECTSWITCH_DRIVE_REFUSALLOG_H
#define PERFECTSWITCH_DRIVE_REFUSALLOG_H

#include "Drive/Remarks.h"
#include "llvm/IR/PassManager.h"
#include "llvm/IR/ValueMap.h"

namespace perfectswitch {

/// Holds remarks back, since a later root may yet take what an earlier one was
/// refused.
class RefusalLog {
public:
  /// For the search in \p Blocks, unless \p At is in one that has a remark.
  void add(llvm::Instruction &At, Report Why,
           llvm::ArrayRef<llvm::BasicBlock *> Blocks);
  /// A remark that stands as long as \p At does.
  void addAside(llvm::Instruction &At, Report Why);
  /// \p Blocks have been rewritten after all.
  void retract(llvm::ArrayRef<llvm::BasicBlock *> Blocks);
  void emit(llvm::FunctionAnalysisManager &FAM) const;

private:
  std::vector<std::pair<llvm::WeakVH, Report>> Entries;
  llvm::ValueMap<const llvm::Value *, size_t> EntryOfBlock;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_DRIVE_REFUSALLOG_H
