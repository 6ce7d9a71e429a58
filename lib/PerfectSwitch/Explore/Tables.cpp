//===- Tables.cpp - The tables that a pointer may be ----------------------===//

#include "Explore/Tables.h"
#include "Compat.h"
#include "Directive.h"
#include "Explore/TestedRows.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace perfectswitch;

/// The pointer is compared with each in turn.
static constexpr size_t MaxTables = 8;
static constexpr uint64_t MinRows = 8;

/// The phi of the header that \p Join is, unless rows have been skipped.
static PHINode *findCursor(PHINode &Join, const Loop &L) {
  for (PHINode &Cursor : L.getHeader()->phis())
    if (is_contained(Join.incoming_values(), &Cursor))
      return &Cursor;
  return nullptr;
}

/// Follows \p Address to the value from before \p L that it is counted from,
/// and finds the size of a row on the way.
static Value *findBase(Value *Address, const Loop &L, uint64_t &Stride) {
  const DataLayout &DL = L.getHeader()->getDataLayout();
  for (unsigned Depth = 0; Depth != 8; ++Depth) {
    auto *Phi = dyn_cast<PHINode>(Address);
    if (auto *Element = dyn_cast<GetElementPtrInst>(Address)) {
      for (auto Step = gep_type_begin(Element); Step != gep_type_end(Element);
           ++Step)
        if (!isa<Constant>(Step.getOperand()) && !Stride &&
            !Step.getIndexedType()->isScalableTy())
          Stride = Step.getSequentialElementStride(DL);
      Address = Element->getPointerOperand();
    } else if (Phi && Phi->getParent() == L.getHeader() && L.getLoopLatch() &&
               L.getLoopPredecessor()) {
      APInt Step(DL.getIndexTypeSizeInBits(Phi->getType()), 0);
      if (Phi->getIncomingValueForBlock(L.getLoopLatch())
              ->stripAndAccumulateConstantOffsets(DL, Step, true) == Phi)
        Stride = Step.abs().getZExtValue();
      Address = Phi->getIncomingValueForBlock(L.getLoopPredecessor());
    } else if (PHINode *Cursor = Phi ? findCursor(*Phi, L) : nullptr) {
      Address = Cursor;
    } else {
      break;
    }
  }
  return L.isLoopInvariant(Address) ? Address : nullptr;
}

/// With a \p Stride, its rows must fit that.
static bool hasRows(const GlobalVariable &Table, uint64_t Stride) {
  if (countRows(Table) < MinRows)
    return false;
  uint64_t RowBytes = Table.getDataLayout().getTypeAllocSize(
      Table.getValueType()->getContainedType(0));
  // Text is seldom a table.
  return RowBytes > 1 && (Stride <= 1 || Stride % RowBytes == 0);
}

bool TableFinder::isTable(const Value *V, uint64_t Stride) {
  const auto *Table =
      dyn_cast<GlobalVariable>(V->stripInBoundsConstantOffsets());
  return Table && hasRows(*Table, Stride) && Facts.Memory.isConstant(*Table);
}

/// The tables among what \p Pointer may be.
SmallVector<Constant *, 2> TableFinder::findTables(Value *Pointer,
                                                   uint64_t Stride) {
  SmallVector<const Value *, 4> Objects;
  if (isa<Constant>(Pointer))
    Objects = {Pointer};
  else
    getUnderlyingObjects(Pointer, Objects);
  SmallVector<Constant *, 2> Tables;
  for (const Value *Object : Objects)
    if (Object->getType() == Pointer->getType() && isTable(Object, Stride))
      Tables.push_back(cast<Constant>(const_cast<Value *>(Object)));
  return Tables;
}

/// Whether \p V says where \p L ends, and is not compared with its rows.
static bool boundsLoop(const Value &V, const Loop &L, unsigned Depth = 0) {
  return any_of(V.users(), [&](const User *U) {
    const auto *I = cast<Instruction>(U);
    if (!L.contains(I))
      return Depth < 4 &&
             isa<CastInst, BinaryOperator, GetElementPtrInst, CallInst>(I) &&
             !I->mayReadOrWriteMemory() && boundsLoop(*I, L, Depth + 1);
    if (isa<PHINode>(I))
      return I->getParent() == L.getHeader();
    if (!isa<ICmpInst>(I))
      return false;
    const Value *Other = I->getOperand(I->getOperand(0) == &V);
    for (unsigned Step = 0;
         Step != 3 && isa<CastInst, BinaryOperator, GetElementPtrInst>(Other);
         ++Step)
      Other = cast<Instruction>(Other)->getOperand(0);
    return isa<PHINode>(Other) &&
           cast<PHINode>(Other)->getParent() == L.getHeader();
  });
}

void TableFinder::bindArgument(Argument &Pointer, const Loop &L,
                               uint64_t Stride, std::vector<Bindings> &Found) {
  Function &F = *Pointer.getParent();
  for (User *U : F.users()) {
    auto *Call = dyn_cast<CallBase>(U);
    if (!Call || Call->getCalledFunction() != &F || isDone(*Call))
      continue;
    for (Constant *Table :
         findTables(Call->getArgOperand(Pointer.getArgNo()), Stride)) {
      Bindings &Bound = Found.emplace_back();
      Bound[&Pointer] = Table;
      for (Argument &Other : F.args())
        if (auto *Limit =
                dyn_cast<Constant>(Call->getArgOperand(Other.getArgNo()));
            Limit && &Other != &Pointer && Other.getType()->isIntOrPtrTy() &&
            !isa<UndefValue>(Limit) && boundsLoop(Other, L))
          Bound[&Other] = Limit;
    }
  }
}

const std::vector<TableFinder::Stored> &TableFinder::getStoredTables() {
  if (StoredTables)
    return *StoredTables;
  StoredTables.emplace();
  const DataLayout &DL = M.getDataLayout();
  for (GlobalVariable &Holder : M.globals()) {
    auto Visit = [&](auto &Self, Constant *C, uint64_t Offset) -> void {
      if (auto *Table = dyn_cast<GlobalVariable>(C);
          Table && hasRows(*Table, 0))
        StoredTables->push_back({&Holder, Offset, Table});
      auto *Record = dyn_cast<StructType>(C->getType());
      for (unsigned I = 0;
           isa<ConstantAggregate>(C) && I != C->getNumOperands(); ++I) {
        auto *Part = cast<Constant>(C->getOperand(I));
        Self(Self, Part,
             Offset + (Record ? DL.getStructLayout(Record)->getElementOffset(I)
                              : DL.getTypeAllocSize(Part->getType()) * I));
      }
    };
    if (Holder.hasInitializer() && !Holder.getName().starts_with("llvm."))
      Visit(Visit, Holder.getInitializer(), 0);
  }
  return *StoredTables;
}

const std::vector<TableFinder::Assigned> &TableFinder::getAssignedTables() {
  if (AssignedTables)
    return *AssignedTables;
  AssignedTables.emplace();
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      auto *Store = dyn_cast<StoreInst>(&I);
      if (!Store || !Store->getValueOperand()->getType()->isPointerTy() ||
          !isa<GlobalVariable, SelectInst, PHINode>(Store->getValueOperand()))
        continue;
      int64_t Field = 0;
      Value *Record = GetPointerBaseWithConstantOffset(
          Store->getPointerOperand(), Field, M.getDataLayout());
      for (Constant *Table : findTables(Store->getValueOperand(), 0))
        AssignedTables->push_back(
            {dyn_cast<GlobalVariable>(getUnderlyingObject(Record)),
             uint64_t(Field), Table});
    }
  return *AssignedTables;
}

void TableFinder::bindLoad(LoadInst &Pointer, uint64_t Stride,
                           std::vector<Bindings> &Found) {
  const DataLayout &DL = M.getDataLayout();
  APInt Field(DL.getIndexTypeSizeInBits(Pointer.getPointerOperandType()), 0);
  Value *Record =
      Pointer.getPointerOperand()->stripAndAccumulateConstantOffsets(
          DL, Field, /*AllowNonInbounds=*/true);
  const auto *Variable = dyn_cast<GlobalVariable>(getUnderlyingObject(Record));
  for (const Assigned &A : getAssignedTables())
    if (A.Variable == Variable &&
        (Variable || (Stride > 1 && Field == A.Field)) &&
        isTable(A.Table, Stride))
      Found.emplace_back()[&Pointer] = A.Table;

  for (const Stored &S : getStoredTables()) {
    if (Found.size() >= 2 * MaxTables)
      return;
    Type *HolderTy = S.Holder->getValueType();
    uint64_t RecordBytes = DL.getTypeAllocSize(
        HolderTy->isArrayTy() ? HolderTy->getArrayElementType() : HolderTy);
    bool IsThere = Variable ? Variable == S.Holder
                            : Stride > 1 && Field == S.Offset % RecordBytes;
    if (!IsThere || !isTable(S.Table, Stride))
      continue;
    // The record, or its number, gives the number of rows too.
    auto *Element = dyn_cast<GEPOperator>(Record);
    compat::VariableOffsets Indices;
    APInt Fixed = Field;
    if (Variable && Element &&
        Element->getPointerOperand()->stripInBoundsConstantOffsets() ==
            Variable &&
        Element->collectOffset(DL, Field.getBitWidth(), Indices, Fixed) &&
        Indices.size() == 1 && Indices.front().second == RecordBytes) {
      Value *Index = Indices.front().first;
      Found.emplace_back()[Index] =
          ConstantInt::get(Index->getType(), S.Offset / RecordBytes);
    } else if (!isa<Constant>(Record) && Field.ule(S.Offset) &&
               Facts.Memory.isConstant(*S.Holder) &&
               Record->getType() == S.Holder->getType())
      Found.emplace_back()[Record] = ConstantExpr::getInBoundsGetElementPtr(
          Type::getInt8Ty(M.getContext()), S.Holder,
          ConstantInt::get(M.getContext(), S.Offset - Field));
    else
      Found.emplace_back()[&Pointer] = S.Table;
  }
}

/// \p Result is what an accessor gives as \p Returned.
void TableFinder::bindResult(Value &Result, Value &Returned, uint64_t Stride,
                             std::vector<Bindings> &Found) {
  for (Constant *Table : findTables(&Returned, Stride))
    Found.emplace_back()[&Result] = Table;
  SmallVector<const Value *, 4> Objects;
  getUnderlyingObjects(&Returned, Objects);
  for (const Value *Object : Objects)
    if (const auto *Load = dyn_cast<LoadInst>(Object))
      for (const Stored &S : getStoredTables())
        if (S.Holder == getUnderlyingObject(Load->getPointerOperand()) &&
            S.Table->getType() == Result.getType() && isTable(S.Table, Stride))
          Found.emplace_back()[&Result] = S.Table;
}

void TableFinder::bind(Value *Base, const Loop &L, uint64_t Stride,
                       std::vector<Bindings> &Found) {
  if (auto *Choice = dyn_cast<SelectInst>(Base)) {
    // The number of rows may be chosen by the same flag.
    Bindings Bound;
    for (unsigned Depth = 0; Choice && Depth != MaxTables; ++Depth) {
      SelectInst *Next = nullptr;
      for (bool Side : {true, false}) {
        Value *Chosen = Side ? Choice->getTrueValue() : Choice->getFalseValue();
        if (isTable(Chosen, Stride))
          Found.emplace_back(Bound)[Choice->getCondition()] =
              ConstantInt::getBool(M.getContext(), Side);
        else if (isa<SelectInst>(Chosen))
          Next = cast<SelectInst>(Chosen);
      }
      Bound[Choice->getCondition()] =
          ConstantInt::getBool(M.getContext(), Next == Choice->getTrueValue());
      Choice = Next;
    }
  } else if (auto *Join = dyn_cast<PHINode>(Base)) {
    for (BasicBlock *From : Join->blocks()) {
      for (Constant *Table :
           findTables(Join->getIncomingValueForBlock(From), Stride)) {
        Bindings &Bound = Found.emplace_back();
        for (PHINode &Phi : Join->getParent()->phis())
          if (auto *Given =
                  dyn_cast<Constant>(Phi.getIncomingValueForBlock(From));
              Given && Phi.getType()->isIntOrPtrTy() &&
              !isa<UndefValue>(Given) && boundsLoop(Phi, L))
            Bound[&Phi] = Given;
        Bound[Join] = Table;
      }
    }
  } else if (auto *Parameter = dyn_cast<Argument>(Base)) {
    bindArgument(*Parameter, L, Stride, Found);
  } else if (auto *Load = dyn_cast<LoadInst>(Base)) {
    bindLoad(*Load, Stride, Found);
  } else if (auto *Call = dyn_cast<CallBase>(Base);
             Call && Call->getCalledFunction()) {
    for (BasicBlock &BB : *Call->getCalledFunction())
      if (auto *Return = dyn_cast<ReturnInst>(BB.getTerminator()))
        bindResult(*Base, *Return->getReturnValue(), Stride, Found);
  }
}

std::vector<Bindings> TableFinder::findBindings(const Seed &S) {
  BasicBlock *Header = S.Test->getParent();
  const Loop &L = *Facts.FAM.getResult<LoopAnalysis>(*Header->getParent())
                       .getLoopFor(Header);
  std::vector<Bindings> Found;
  SmallPtrSet<Value *, 4> Tried;
  for (Value *Address : findTestedAddresses(L)) {
    uint64_t Stride = 0;
    if (Value *Base = findBase(Address, L, Stride);
        Base && Tried.insert(Base).second)
      bind(Base, L, Stride, Found);
    if (!Found.empty())
      break;
  }
  std::vector<Bindings> Distinct;
  for (Bindings &Bound : Found)
    if (Distinct.size() != MaxTables &&
        all_of(Bound,
               [](auto Pair) {
                 return Pair.first->getType() == Pair.second->getType();
               }) &&
        none_of(Distinct,
                [&](const Bindings &Old) { return equal(Old, Bound); }))
      Distinct.push_back(std::move(Bound));
  return Distinct;
}
