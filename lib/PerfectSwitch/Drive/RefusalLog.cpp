//===- RefusalLog.cpp - One remark for each search left -------------------===//

#include "Drive/RefusalLog.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include <set>

using namespace llvm;
using namespace perfectswitch;

void RefusalLog::add(Instruction &At, Report Why,
                     ArrayRef<BasicBlock *> Blocks) {
  if (EntryOfBlock.count(At.getParent()))
    return;
  for (BasicBlock *BB : Blocks)
    if (BB->getParent() == At.getFunction())
      EntryOfBlock[BB] = Entries.size();
  addAside(At, std::move(Why));
}

void RefusalLog::addAside(Instruction &At, Report Why) {
  Entries.emplace_back(&At, std::move(Why));
}

void RefusalLog::retract(ArrayRef<BasicBlock *> Blocks) {
  for (BasicBlock *BB : Blocks)
    if (auto Refused = EntryOfBlock.find(BB); Refused != EntryOfBlock.end())
      Entries[Refused->second].first = nullptr;
}

void RefusalLog::emit(FunctionAnalysisManager &FAM) const {
  std::set<std::tuple<StringRef, unsigned, unsigned, std::string>> Told;
  for (const auto &[At, Why] : Entries) {
    auto *I = cast_or_null<Instruction>(At);
    const DILocation *Place = Why.Place;
    // Inlined copies are one search to the user, and a library's are none.
    if (!I || (Place && (isInSystemHeader(*Place) ||
                         !Told.emplace(Place->getFilename(), Place->getLine(),
                                       Place->getColumn(), Why.Table)
                              .second)))
      continue;
    Why.emit(
        FAM.getResult<OptimizationRemarkEmitterAnalysis>(*I->getFunction()),
        *I->getParent());
  }
}
