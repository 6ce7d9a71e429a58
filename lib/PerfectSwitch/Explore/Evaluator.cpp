//===- Evaluator.cpp - What an instruction gives for each key -------------===//

#include "Explore/Evaluator.h"
#include "Explore/Library.h"
#include "Recognize/Arm.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace perfectswitch;

/// What evaluating one instruction costs, against a step through a diagram.
static constexpr unsigned StepsPerTerm = 6;

Constant *perfectswitch::toConstant(const Terms &Pool, TermId T) {
  auto [Base, Distance] = Pool.split(T);
  auto *Start = dyn_cast_or_null<Constant>(
      Pool[Base].Kind == Term::Given ? Pool[Base].Origin : nullptr);
  if (!Start || !Distance)
    return Start;
  if (!Start->getType()->isPointerTy())
    return nullptr;
  auto *Object = dyn_cast<GlobalVariable>(Start);
  bool IsInBounds =
      Object && Object->hasDefinitiveInitializer() &&
      uint64_t(Distance) <= Pool.DL.getTypeAllocSize(Object->getValueType());
  return ConstantExpr::getGetElementPtr(
      Type::getInt8Ty(Start->getContext()), Start,
      ConstantInt::getSigned(Pool.DL.getIndexType(Start->getType()), Distance),
      IsInBounds ? GEPNoWrapFlags::inBounds() : GEPNoWrapFlags::none());
}

static bool isIntegerOrAddress(const Type *Ty) {
  return !isa<ScalableVectorType>(Ty) && Ty->getScalarType()->isIntOrPtrTy();
}

bool Evaluator::supports(const Instruction &I) {
  if (I.getType()->isScalableTy())
    return false;
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return Load->isSimple() && !Load->getPointerOperand()->isSwiftError();
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    if (Call->hasOperandBundles() || Call->isMustTailCall())
      return false;
    if (!isa<IntrinsicInst>(I))
      return W.getRoutine(*Call);
    return Call->arg_size() <= 3 && !Call->isConvergent() &&
           all_of(Call->getFunctionType()->subtypes(), isIntegerOrAddress) &&
           (isSafeToSpeculativelyExecute(&I) ||
            is_contained({Intrinsic::is_constant, Intrinsic::load_relative,
                          Intrinsic::experimental_cttz_elts},
                         Call->getIntrinsicID()));
  }
  // The result of arithmetic on floats depends on flags and on the mode.
  if (isa<BinaryOperator, ICmpInst, CastInst, ExtractElementInst,
          InsertElementInst, ShuffleVectorInst>(I))
    return isIntegerOrAddress(I.getType()) &&
           isIntegerOrAddress(I.getOperand(0)->getType());
  if (isa<GetElementPtrInst>(I))
    return !I.getType()->isVectorTy() &&
           !cast<GetElementPtrInst>(I).getSourceElementType()->isScalableTy();
  return isa<SelectInst, FreezeInst, ExtractValueInst, InsertValueInst>(I);
}

Diagram Evaluator::getGiven(Value *V) {
  TermId T = Pool.getGiven(V);
  return V->getType()->isIntegerTy(1) ? W.Key.decide(T) : T;
}

KeySet Evaluator::compare(CmpInst::Predicate Predicate, TermId Left,
                          TermId Right) {
  if (Pool.isConstant(Left) != Pool.isConstant(Right))
    W.Tested.push_back(Pool.isConstant(Left) ? Right : Left);
  return W.Key.decide(Pool.getCompare(Predicate, Left, Right));
}

Diagram Evaluator::select(KeySet If, Diagram Then, Diagram Else) {
  Diagram Result = Sets.choose(If, Then, Else);
  Variable V = Sets.getVariable(Result);
  if (isLeaf(Result) || V < FirstUnknown || Sets.hasFailed())
    return Result;
  TermId IfSet = Sets.fix(Result, V, true),
         IfClear = Sets.fix(Result, V, false);
  TermId Condition = W.Key.getCondition(V);
  // A choice of constants may still be a choice of rows.
  if (!isLeaf(IfSet) || !isLeaf(IfClear) ||
      is_contained({IfSet, IfClear, Condition}, Stuck) ||
      Pool[IfSet].Ty->isVectorTy() ||
      (Pool.isConstant(IfSet) && Pool.isConstant(IfClear)))
    return Result;
  return Pool.getSelect(Condition, IfSet, IfClear);
}

Diagram Evaluator::apply(ArrayRef<Diagram> Operands, KeySet Care,
                         Diagrams::LeafFunction Function) {
  return Sets.apply(Operands, Care, [&](ArrayRef<TermId> Leaves) {
    Sets.spend(StepsPerTerm);
    Diagram Result = is_contained(Leaves, Stuck) ? Stuck : Function(Leaves);
    if (!isLeaf(Result))
      return Result;
    W.HasStuck |= Result == Stuck;
    if (Pool[Result].Ty->isIntegerTy(1))
      return W.Key.decide(Result);
    HasComputed |= !Pool.isConstant(Result);
    return Result;
  });
}

bool Evaluator::isInTemporary(TermId Address) const {
  if (W.Temporaries.empty() || !Pool[Address].Ty->isPointerTy())
    return false;
  SmallSetVector<TermId, 8> Pointers;
  Pointers.insert(Address);
  for (size_t Next = 0; Next != Pointers.size(); ++Next) {
    const Term &T = Pool[Pointers[Next]];
    Sets.spend(1);
    if (T.Kind == Term::Offset || T.Kind == Term::Element)
      Pointers.insert(T.Operands[0]);
    else if (T.Kind == Term::Select)
      Pointers.insert(T.Operands.begin() + 1, T.Operands.end());
    // Any other pointer that was computed since the root might be.
    else if (W.Temporaries.contains(T.Id) ||
             (T.Kind != Term::Given && T.Kind != Term::Load))
      return true;
  }
  return false;
}

void Evaluator::forgetTemporaries() {
  for (const auto &Parts : make_second_range(W.Temporaries))
    for (TermId Part : Parts)
      W.Stored.erase(Part);
  W.Temporaries.clear();
}

bool Evaluator::write(Instruction &I, function_ref<Diagram(Value *)> Get) {
  auto *Store = dyn_cast<StoreInst>(&I);
  if (!Store) {
    auto &Call = cast<IntrinsicInst>(I);
    auto *Slot = dyn_cast<AllocaInst>(Call.getArgOperand(Call.arg_size() - 1));
    if (!Slot || !isPrivateTo(*Slot, *I.getParent()))
      return false;
    TermId Address = Pool.getGiven(Slot);
    for (TermId Part : W.Temporaries.lookup(Address))
      W.Stored.erase(Part);
    bool WasAlive = W.Temporaries.erase(Address);
    if (Call.getIntrinsicID() == Intrinsic::lifetime_end)
      return WasAlive;
    return W.Temporaries.try_emplace(Address).second;
  }

  Type *Ty = Store->getValueOperand()->getType();
  if (W.Temporaries.empty() || !Store->isSimple() || !Ty->isIntOrPtrTy() ||
      Ty->isIntegerTy(1))
    return false;
  Diagram Address = Get(Store->getPointerOperand());
  Diagram Value = Get(Store->getValueOperand());
  if (!isLeaf(Address) || !isLeaf(Value) || Value == Stuck)
    return false;
  auto Parts = W.Temporaries.find(Pool.split(Address).first);
  auto Overlaps = [&](TermId Part) {
    int64_t Distance = Pool.split(Address).second - Pool.split(Part).second;
    return Distance < 0 ? uint64_t(-Distance) < Pool.DL.getTypeStoreSize(Ty)
                        : uint64_t(Distance) <
                              Pool.DL.getTypeStoreSize(Pool[W.Stored[Part]].Ty);
  };
  if (Parts == W.Temporaries.end() || any_of(Parts->second, Overlaps))
    return false;
  Parts->second.push_back(Address);
  W.Stored[Address] = Value;
  return true;
}

Diagram Evaluator::load(Type *Ty, TermId Address) {
  if (std::optional<ConstantReader::Place> At = W.Reader.locate(Address))
    return W.Reader.load(Ty, *At);
  if (auto Found = W.Stored.find(Address);
      Found != W.Stored.end() && Pool[Found->second].Ty == Ty) {
    W.Reader.NumReads += Pool.isConstant(Found->second);
    return Found->second;
  }
  if (isInTemporary(Address))
    return Stuck;
  if (std::optional<Diagram> Mapped = loadCaseTable(W, Ty, Address))
    return *Mapped;
  return Pool.getLoad(Ty, Address);
}

Diagram Evaluator::applyIntrinsic(CallBase &Call, ArrayRef<TermId> Operands) {
  Type *Ty = Call.getType()->getScalarType();
  // libc++ asks this of a literal's length, and false is always allowed.
  if (Call.getIntrinsicID() == Intrinsic::is_constant)
    return NoKeys;
  if (auto *Choice = dyn_cast<MinMaxIntrinsic>(&Call)) {
    KeySet IsFirst = compare(Choice->getPredicate(), Operands[0], Operands[1]);
    // A length that is cut to a limit may be the key.
    if (Sets.getVariable(IsFirst) < FirstUnknown || isLeaf(IsFirst) ||
        Ty->isIntegerTy(1))
      return Sets.choose(IsFirst, Operands[0], Operands[1]);
    return select(IsFirst, Operands[0], Operands[1]);
  }
  if (auto *Order = dyn_cast<CmpIntrinsic>(&Call)) {
    Diagram IfNotLess =
        Sets.choose(compare(Order->getGTPredicate(), Operands[0], Operands[1]),
                    Pool.getInteger(Ty, 1), Pool.getInteger(Ty, 0));
    return Sets.choose(
        compare(Order->getLTPredicate(), Operands[0], Operands[1]),
        Pool.getInteger(Ty, -1), IfNotLess);
  }
  if (Call.getType()->isVectorTy())
    return Stuck;

  SmallVector<Value *, 3> Constants;
  for (TermId Operand : Operands)
    Constants.push_back(toConstant(Pool, Operand));
  if (!is_contained(Constants, nullptr))
    if (auto *Folded = dyn_cast_or_null<Constant>(
            simplifyCall(&Call, Call.getCalledOperand(), Constants,
                         SimplifyQuery(Pool.DL)))) {
      W.Reader.NumReads += Call.mayReadFromMemory();
      return Pool.getGiven(Folded);
    }
  return Call.mayReadFromMemory()
             ? Stuck
             : Pool.get({Term::Like, Ty, Operands, 0, &Call});
}

Diagram Evaluator::applyAggregate(Instruction &I, ArrayRef<TermId> Operands) {
  auto *Extract = dyn_cast<ExtractValueInst>(&I);
  if (!Extract)
    return Pool.get({Term::Like, I.getType(), Operands, 0, &I});
  TermId Whole = Operands[0];
  while (auto *Insert = dyn_cast_or_null<InsertValueInst>(
             Pool[Whole].Kind == Term::Like ? Pool[Whole].Origin : nullptr)) {
    if (Insert->getIndices() == Extract->getIndices())
      return Pool[Whole].Operands[1];
    if (Insert->getIndices()[0] == Extract->getIndices()[0])
      break;
    Whole = Pool[Whole].Operands[0];
  }
  if (Constant *Part = toConstant(Pool, Whole)) {
    for (unsigned Index : Extract->getIndices())
      Part = Part ? Part->getAggregateElement(Index) : nullptr;
    return Part ? Pool.getGiven(Part) : Stuck;
  }
  return Pool.get({Term::Like, I.getType(), Whole, 0, &I});
}

Diagram Evaluator::applyInstruction(Instruction &I, ArrayRef<TermId> Operands) {
  Type *Ty = I.getType()->getScalarType();
  // The sign of a difference may be added to an index.
  if (ConstantInt *By = I.isShift() ? Pool.getInteger(Operands[1]) : nullptr;
      By && I.getOpcode() != Instruction::Shl &&
      By->equalsInt(By->getBitWidth() - 1) && W.Key.get(Operands[0])) {
    TermId Zero = Pool.getInteger(Ty, 0);
    return Sets.choose(
        W.Key.decide(Pool.getCompare(CmpInst::ICMP_SLT, Operands[0], Zero)),
        Pool.getInteger(Ty, I.isArithmeticShift() ? -1 : 1), Zero);
  }
  if (isa<BinaryOperator>(I))
    return Pool.getBinary(I.getOpcode(), Operands[0], Operands[1]);
  if (auto *Compare = dyn_cast<ICmpInst>(&I))
    return compare(Compare->getPredicate(), Operands[0], Operands[1]);
  if (isa<CastInst>(I))
    return Pool.getCast(I.getOpcode(), Operands[0], Ty);
  if (isa<LoadInst>(I))
    return load(Ty, Operands[0]);
  if (isa<FreezeInst>(I)) {
    Constant *Fixed = toConstant(Pool, Operands[0]);
    // LLVM freezes some loads of a flag and not others. All may agree, as long
    // as none is made again for an outcome.
    if (Pool[Operands[0]].Kind == Term::Load)
      W.FrozenLoads.insert(Operands[0]);
    if (is_contained({Term::Order, Term::Load}, Pool[Operands[0]].Kind) ||
        (Fixed && isGuaranteedNotToBeUndefOrPoison(Fixed)))
      return Operands[0];
    return Pool.get({Term::Freeze, Ty, Operands[0]});
  }
  auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return applyAggregate(I, Operands);
  if (isa<IntrinsicInst>(I))
    return applyIntrinsic(*Call, Operands);
  if (any_of(Operands, [&](TermId T) { return isInTemporary(T); }))
    return Stuck;
  return runRoutine(W, *W.getRoutine(*Call), *Call, Operands);
}

Diagram Evaluator::evaluateAddress(Instruction &I, ArrayRef<Diagram> Operands,
                                   KeySet Care) {
  Diagram Address = Operands.front();
  gep_type_iterator Step = gep_type_begin(I);
  for (Diagram Index : Operands.drop_front()) {
    Address = apply({Address, Index}, Care, [&](ArrayRef<TermId> Leaves) {
      StructType *Record = Step.getStructTypeOrNull();
      if (!Record)
        return Pool.getElement(Leaves[0], Leaves[1],
                               Step.getSequentialElementStride(Pool.DL));
      return Pool.getOffset(Leaves[0],
                            Pool.DL.getStructLayout(Record)->getElementOffset(
                                Pool.getInteger(Leaves[1])->getZExtValue()));
    });
    ++Step;
  }
  return Address;
}

Diagram Evaluator::evaluateScalar(Instruction &I, ArrayRef<Diagram> Operands,
                                  KeySet Care) {
  if (isa<SelectInst>(I))
    return select(Operands[0], Operands[1], Operands[2]);
  if (isa<GetElementPtrInst>(I))
    return evaluateAddress(I, Operands, Care);
  // These need not visit all that the other operand has gathered.
  if (I.getType()->isIntOrIntVectorTy(1) && I.getOpcode() == Instruction::And)
    return Sets.intersect(Operands[0], Operands[1]);
  if (I.getType()->isIntOrIntVectorTy(1) && I.getOpcode() == Instruction::Or)
    return Sets.unite(Operands[0], Operands[1]);
  return apply(Operands, Care, [&](ArrayRef<TermId> Leaves) {
    return applyInstruction(I, Leaves);
  });
}

Diagram Evaluator::evaluate(Instruction &I, ArrayRef<Diagram> Operands,
                            KeySet Care) {
  if (Sets.hasFailed())
    return Stuck;
  auto IsConstant = [&](Diagram D) { return isLeaf(D) && W.Reader.locate(D); };
  if ((isa<LoadInst>(I) && !IsConstant(Operands[0])) ||
      (isa<CallBase>(I) && !isa<IntrinsicInst>(I)))
    W.Accesses.push_back({&I, SmallVector<Diagram, 3>(Operands), Care});

  // A size that the path has fixed spares a compare for each other size.
  SmallVector<Diagram, 3> Narrowed;
  const Routine *R =
      isa<CallBase>(I) ? W.getRoutine(cast<CallBase>(I)) : nullptr;
  if (R && R->has(Routine::HasSize) && isLeaf(Operands[2]) &&
      !Pool.getInteger(Operands[2]))
    if (std::optional<uint64_t> Size = W.Key.getFixed(Operands[2], Care)) {
      Narrowed = {Operands[0], Operands[1],
                  Pool.getInteger(Pool[Operands[2]].Ty, *Size)};
      Operands = Narrowed;
    }

  bool IsScalarChoice =
      isa<SelectInst>(I) && !I.getOperand(0)->getType()->isVectorTy();
  bool HasVectors =
      I.getType()->isVectorTy() ||
      (!Operands.empty() && I.getOperand(0)->getType()->isVectorTy());
  if (IsScalarChoice || !HasVectors || isa<ExtractValueInst>(I))
    return evaluateScalar(I, Operands, Care);
  return apply(Operands, Care, [&](ArrayRef<TermId> Leaves) {
    return applyToVectors(I, Leaves, Care);
  });
}
