//===- Interpreter.cpp - Running instructions on terms --------------------===//

#include "Strings/Interpreter.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;
using namespace perfectswitch;
using namespace strings;

/// Ends loops and recursion in wrappers; an operator== needs about six.
constexpr unsigned MaxWrapperDepth = 12;

bool Interpreter::isIgnorable(const Instruction &I) {
  return isa<DbgInfoIntrinsic, AssumeInst>(I);
}

bool Interpreter::spendStep() {
  if (!StepsLeft)
    return false;
  --StepsLeft;
  return true;
}

static bool isSupported(const Instruction &I) {
  // The result of arithmetic on floats depends on flags and on the mode.
  if (isa<BinaryOperator, ICmpInst, CastInst, MinMaxIntrinsic>(I))
    return I.getType()->isIntOrPtrTy() &&
           I.getOperand(0)->getType()->isIntOrPtrTy();
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return Load->isSimple() && !Load->getPointerOperand()->isSwiftError();
  if (const auto *Call = dyn_cast<CallBase>(&I))
    return Call->getCalledFunction() && !Call->hasOperandBundles() &&
           !Call->isMustTailCall() && !Call->getType()->isVoidTy();
  return isa<GetElementPtrInst, SelectInst, FreezeInst, ExtractValueInst,
             InsertValueInst>(I) &&
         !I.getType()->isVectorTy();
}

const Term *Interpreter::evaluate(Instruction &I, Environment Lookup) {
  if (!isSupported(I) || !spendStep())
    return nullptr;
  SmallVector<const Term *, 6> Operands;
  for (Value *Operand : I.operands()) {
    Operands.push_back(Lookup(Operand));
    if (!Operands.back())
      return nullptr;
  }
  return apply(I, Operands);
}

/// The operand that \p I gives whatever the others are, if there is one.
static const Term *getDecidingOperand(const Instruction &I,
                                      ArrayRef<const Term *> Operands) {
  if (isa<SelectInst>(I)) {
    auto *If = dyn_cast_or_null<ConstantInt>(Operands[0]->getConstant());
    if (If)
      return Operands[If->isOne() ? 1 : 2];
    return Operands[1] == Operands[2] ? Operands[1] : nullptr;
  }
  bool IsAnd = I.getOpcode() == Instruction::And;
  if (!IsAnd && I.getOpcode() != Instruction::Or)
    return nullptr;
  for (unsigned Side : {0, 1}) {
    auto *Bits = dyn_cast_or_null<ConstantInt>(Operands[Side]->getConstant());
    if (Bits && (Bits->isZero() || Bits->isMinusOne()))
      return Operands[Bits->isZero() == IsAnd ? Side : 1 - Side];
  }
  return nullptr;
}

const Term *Interpreter::apply(Instruction &I,
                               ArrayRef<const Term *> Operands) {
  if (isa<LoadInst>(I))
    return applyLoad(I, Operands[0]);
  if (auto *Call = dyn_cast<CallBase>(&I); Call && !isa<MinMaxIntrinsic>(I))
    return applyCall(*Call, Operands);
  if (const Term *Operand = getDecidingOperand(I, Operands))
    return Operand;
  if (const Term *Answer = decideEquality(I, Operands))
    return Answer;
  if (Known.Question)
    return nullptr;
  if (const Term *Folded = fold(I, Operands))
    return Folded;

  if (auto *Address = dyn_cast<GEPOperator>(&I)) {
    APInt Bytes(Layout.getIndexTypeSizeInBits(I.getType()), 0);
    if (Address->accumulateConstantOffset(Layout, Bytes) &&
        Bytes.isSignedIntN(32))
      return Terms.getOffset(Operands[0], Bytes.getSExtValue());
  }
  return Terms.getOperation(I, Operands);
}

const Term *Interpreter::applyLoad(Instruction &I, const Term *Address) {
  if (Constant *Pointer = Address->getConstant())
    if (Constant *Value =
            ConstantFoldLoadFromConstPtr(Pointer, I.getType(), Layout))
      return Terms.getGiven(Value);
  return Terms.getLoad(I.getType(), Address);
}

const Term *Interpreter::decideEquality(Instruction &I,
                                        ArrayRef<const Term *> Operands) {
  auto *Compare = dyn_cast<ICmpInst>(&I);
  if (!Compare || !Compare->isEquality())
    return nullptr;
  unsigned Side = Operands[0]->getConstant() ? 0 : 1;
  auto *Expected = dyn_cast_or_null<ConstantInt>(Operands[Side]->getConstant());
  if (!Expected || Operands[1 - Side]->getConstant())
    return nullptr;
  std::optional<bool> IsEqual =
      Known.isEqual(Operands[1 - Side], Expected->getValue());
  if (!IsEqual)
    return nullptr;
  ++NumAnswers;
  return Terms.getGiven(ConstantInt::getBool(
      I.getContext(), *IsEqual == Compare->isTrueWhenEqual()));
}

/// Arithmetic on the length stays a term, with its value noted aside, so that
/// misses of different lengths carry the same values out of the chain.
const Term *Interpreter::fold(Instruction &I, ArrayRef<const Term *> Operands) {
  SmallVector<Constant *, 6> Values;
  bool UsesLength = false;
  for (const Term *Operand : Operands) {
    Values.push_back(Known.getValue(Operand));
    if (!Values.back())
      return nullptr;
    UsesLength |= !Operand->getConstant();
  }
  Constant *Result = ConstantFoldInstOperands(&I, Values, Layout);
  if (!Result)
    return nullptr;
  if (!UsesLength || isa<ICmpInst>(I))
    return Terms.getGiven(Result);
  const Term *Operation = Terms.getOperation(I, Operands);
  Known.setValue(Operation, Result);
  return Operation;
}

const Term *Interpreter::applyCall(CallBase &Call,
                                   ArrayRef<const Term *> Operands) {
  // libc++ asks this of the literal's length, and false is always allowed.
  if (Call.getIntrinsicID() == Intrinsic::is_constant)
    return Terms.getGiven(ConstantInt::getFalse(Call.getType()));

  switch (getRoutine(Call, Analyses)) {
  case Routine::Strcmp:
  case Routine::Memcmp:
  case Routine::StringCompare:
    return isa<CallInst>(Call) ? Terms.getOperation(Call, Operands) : nullptr;
  case Routine::Strlen: {
    const std::string *Text = Known.getLiteral(Operands[0], Knowledge::UpToNul);
    if (!Text)
      return nullptr;
    return Terms.getGiven(ConstantInt::get(Call.getType(), Text->size()));
  }
  default:
    break;
  }

  Function *Callee = Call.getCalledFunction();
  if (!Index.isWrapper(Callee) || Call.isNoInline())
    return nullptr;
  Frame Values;
  for (Argument &Parameter : Callee->args()) {
    if (Call.isPassPointeeByValueArgument(Parameter.getArgNo()))
      return nullptr;
    Values[&Parameter] = Operands[Parameter.getArgNo()];
  }
  return runWrapper(Callee->getEntryBlock(), nullptr, Values);
}

/// Runs a wrapper from \p Block, entered from \p From, and gives its result.
const Term *Interpreter::runWrapper(BasicBlock &Block, BasicBlock *From,
                                    Frame &Values) {
  if (Depth == MaxWrapperDepth)
    return nullptr;
  SaveAndRestore Deeper(Depth, Depth + 1);
  auto Lookup = [&](Value *V) {
    return isa<Instruction, Argument>(V) ? Values.lookup(V) : Terms.getGiven(V);
  };

  for (Instruction &I : Block) {
    // Meeting a value again would mean a loop.
    if (Values.contains(&I))
      return nullptr;
    if (auto *Return = dyn_cast<ReturnInst>(&I))
      return Lookup(Return->getReturnValue());
    if (isa<BranchInst, SwitchInst>(I)) {
      if (BasicBlock *Next = getSuccessor(I, Lookup))
        return runWrapper(*Next, &Block, Values);
      return Known.Question ? nullptr : runBothWays(I, Values);
    }
    if (isIgnorable(I))
      continue;
    auto *Phi = dyn_cast<PHINode>(&I);
    const Term *Result =
        Phi ? Lookup(Phi->getIncomingValueForBlock(From)) : evaluate(I, Lookup);
    if (!Result)
      return nullptr;
    Values[&I] = Result;
  }
  return runWrapper(*cast<InvokeInst>(Block.back()).getNormalDest(), &Block,
                    Values);
}

/// libstdc++ compares the common prefix before the lengths. When those differ,
/// the first branch cannot be decided, but both its sides return false.
const Term *Interpreter::runBothWays(Instruction &Branch, Frame &Values) {
  if (!Known.String.Length || !isa<BranchInst>(Branch))
    return nullptr;
  // Neither side is sure to run, so neither shows that memory is readable.
  SaveAndRestore Readable(Known.Path.Readable);
  Frame Copy = Values;
  BasicBlock *From = Branch.getParent();
  const Term *Result = runWrapper(*Branch.getSuccessor(0), From, Copy);
  if (!Result || !Result->getConstant())
    return nullptr;
  return Result == runWrapper(*Branch.getSuccessor(1), From, Values) ? Result
                                                                     : nullptr;
}

BasicBlock *Interpreter::getSuccessor(Instruction &Terminator,
                                      Environment Lookup) {
  if (!spendStep())
    return nullptr;
  auto *Branch = dyn_cast<BranchInst>(&Terminator);
  if (Branch && Branch->isUnconditional())
    return Branch->getSuccessor(0);
  auto *Switch = dyn_cast<SwitchInst>(&Terminator);
  const Term *Condition =
      Lookup(Branch ? Branch->getCondition() : Switch->getCondition());
  if (!Condition)
    return nullptr;
  if (Branch) {
    auto *If = dyn_cast_or_null<ConstantInt>(Known.getValue(Condition));
    return If ? Branch->getSuccessor(If->isZero()) : nullptr;
  }

  BasicBlock *Next = Switch->getDefaultDest();
  for (auto Case : Switch->cases()) {
    std::optional<bool> IsEqual =
        Known.isEqual(Condition, Case.getCaseValue()->getValue());
    if (!IsEqual || !spendStep())
      return nullptr;
    if (*IsEqual) {
      Next = Case.getCaseSuccessor();
      break;
    }
  }
  NumAnswers += !Condition->getConstant();
  return Next;
}
