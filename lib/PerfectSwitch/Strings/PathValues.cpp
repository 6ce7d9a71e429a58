//===- PathValues.cpp - The values along one path -------------------------===//

#include "Strings/PathValues.h"
#include "Strings/Region.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace perfectswitch;
using namespace strings;

/// Bounds the recursion; a test takes about ten instructions.
constexpr size_t MaxPrelude = 64;

PathValues::PathValues(Instruction &Root, Subject String,
                       const Exploration &Context)
    : Known(String, Context.Terms, Root.getDataLayout(), Context.Analyses),
      Terms(Context.Terms),
      Machine(Known, Terms, Context.Index, Root.getDataLayout(),
              Context.Analyses, Context.StepsLeft) {
  for (Instruction *I = Root.getPrevNode();
       I && !isa<PHINode>(I) && Prelude.size() != MaxPrelude;
       I = I->getPrevNode()) {
    if (Interpreter::isIgnorable(*I))
      continue;
    if (I->mayWriteToMemory())
      break;
    Prelude.insert(I);
  }
}

/// Whether \p I, from any block before the root, may be a test of the length
/// that was hoisted or a constant offset into the string.
static bool isWorthTakingApart(const Instruction &I) {
  if (const auto *Address = dyn_cast<GetElementPtrInst>(&I))
    return Address->hasAllConstantIndices() &&
           !isa<GetElementPtrInst>(Address->getPointerOperand());
  return isa<ICmpInst, ZExtInst, SExtInst>(I) &&
         !isa<ICmpInst>(I.getOperand(0)) &&
         (I.getNumOperands() == 1 || isa<Constant>(I.getOperand(1)));
}

const Term *PathValues::get(Value *V) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return Terms.getGiven(V);
  if (const Term *Result = Entries.lookup(I).Result)
    return Result;

  const Term *Result = nullptr;
  if (Prelude.contains(I) || isWorthTakingApart(*I))
    Result = evaluate(*I);
  if (Known.Question)
    return nullptr;
  if (!Result)
    Result = Terms.getGiven(V);
  define(*I, {Result, /*IsBeforeRoot=*/true});
  return Result;
}

const Term *PathValues::getToPassOn(Value *V) {
  const Term *Result = get(V);
  if (Result && !Result->getConstant() && Entries.lookup(V).IsBeforeRoot)
    return Terms.getGiven(V);
  return Result;
}

const Term *PathValues::evaluate(Instruction &I) {
  return Machine.evaluate(I, [this](Value *V) { return get(V); });
}

BasicBlock *PathValues::getSuccessor(Instruction &Terminator) {
  return Machine.getSuccessor(Terminator, [this](Value *V) { return get(V); });
}

void PathValues::define(Instruction &I, Entry New) {
  Trail.emplace_back(&I, std::exchange(Entries[&I], New));
}

void PathValues::undo(size_t Mark) {
  for (; Trail.size() != Mark; Trail.pop_back())
    Entries[Trail.back().first] = Trail.back().second;
}
