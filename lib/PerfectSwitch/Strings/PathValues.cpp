//===- PathValues.cpp - The values along one path -------------------------===//

#include "Strings/PathValues.h"
#include "Strings/Region.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace perfectswitch;
using namespace strings;

/// Bounds the recursion; a test takes about ten instructions.
constexpr size_t MaxPrelude = 64;
constexpr unsigned MaxHoisted = 5;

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

/// Whether \p I, from any block before the root, may be a test of the length or
/// an offset into the string that was hoisted out of a loop: a short run of
/// operations that each have one variable.
static bool isWorthTakingApart(const Instruction *I) {
  for (unsigned Depth = 0; Depth != MaxHoisted; ++Depth) {
    if (!isa_and_nonnull<BinaryOperator, CastInst, GetElementPtrInst, ICmpInst,
                         MinMaxIntrinsic>(I) ||
        !all_of(drop_begin(I->operand_values()), IsaPred<Constant>))
      return Depth != 0;
    I = dyn_cast<Instruction>(I->getOperand(0));
  }
  return false;
}

const Term *PathValues::get(Value *V) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return Terms.getGiven(V);
  if (const Term *Result = Entries.lookup(I).Result)
    return Result;

  const Term *Result = nullptr;
  if (Prelude.contains(I) || isWorthTakingApart(I))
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
