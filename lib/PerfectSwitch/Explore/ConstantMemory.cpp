//===- ConstantMemory.cpp - Globals that nothing can write ----------------===//
//
// The objects followed are the table, and each private global or stack slot
// that may hold the address of a followed object. Any of them may be read, all
// but the table may be written, and none may escape. The order of instructions
// plays no part. An address that is taken apart as a number escapes, since its
// digits can go anywhere.
//
//===----------------------------------------------------------------------===//

#include "Explore/ConstantMemory.h"
#include "Explore/OffsetSet.h"
#include "Symbols.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include <map>

using namespace llvm;
using namespace perfectswitch;
using Doubt = ConstantMemory::Doubt;

/// Many tables may reach the same code, so the work for each is bounded.
static constexpr unsigned MaxSteps = 1U << 16;
static constexpr uint64_t MaxModuleSteps = 16 * MaxSteps;
static constexpr int64_t UnknownSize = INT64_MAX;

namespace {
/// What a value may be, or hold in some of its bits.
struct Address {
  const Value *Object;
  OffsetSet Offset = {};
  /// It came in by an argument, so only a call that passed one gets it back.
  bool IsBorrowed = false;

  Address anywhere() const { return {Object, OffsetSet::any(), IsBorrowed}; }
};

/// Bytes of an object.
struct Extent {
  OffsetSet Offset;
  int64_t Size;
};

struct Holder {
  struct Content {
    Extent Place;
    OffsetSet Target;
  };
  struct Read {
    const Instruction *Reader;
    Extent Place;
    bool IsBorrowed;
  };
  /// By the object that is pointed to.
  SmallMapVector<const Value *, Content, 1> Contents;
  SmallVector<Read, 4> Reads;
};

struct Loans {
  /// The calls that pass an address, and whether they had borrowed it.
  SmallSetVector<PointerIntPair<const CallBase *, 1, bool>, 2> Calls;
  SmallVector<Address, 1> Returned;
};

class AddressTracker {
public:
  AddressTracker(const GlobalVariable &Table, uint64_t &ModuleSteps)
      : Table(Table), DL(Table.getDataLayout()), ModuleSteps(ModuleSteps) {}
  Doubt run();

private:
  void doubt(Doubt Why) { Result = Result == Doubt::None ? Why : Result; }
  bool takeStep();
  int64_t getSize(Type *Ty) const;
  void flow(const Value &V, Address A);
  void visitOperation(const Use &U, Address A);
  void visitConstant(const Use &U, Extent Place, Address A);
  void visitCall(const CallBase &Call, const Use &U, Address A);
  void visitReturn(const Function &F, Address A);
  void lend(const CallBase &Call, const Argument &Parameter, Address A);
  void write(Address A);
  void read(const Instruction &Reader, Address From, int64_t Size);
  void deliver(Holder::Read R, const Value &Pointee, Holder::Content C);
  void store(const Value *To, Extent Place, Address A);
  void hold(const Value &Object, Extent Place, Address A);

  const GlobalVariable &Table;
  const DataLayout &DL;
  Doubt Result = Doubt::None;
  uint64_t &ModuleSteps;
  unsigned Steps = 0;
  /// By value, object and whether it is borrowed.
  std::map<std::tuple<const Value *, const Value *, bool>, OffsetSet> Known;
  SmallVector<std::pair<const Value *, Address>> Pending;
  /// What is copied between objects waits here, to keep the stack shallow.
  SmallVector<std::tuple<const Value *, Extent, Address>> PendingCopies;
  DenseMap<const Value *, Holder> Holders;
  DenseMap<const Function *, Loans> LoansByCallee;
};
} // namespace

/// Whether each way to reach \p Object is a use of it.
static bool isPrivate(const Value &Object) {
  if (isa<AllocaInst>(Object))
    return true;
  const auto *Global = dyn_cast<GlobalObject>(&Object);
  if (!Global || !Global->hasLocalLinkage() || isPlacedByUser(*Global))
    return false;
  const auto *Variable = dyn_cast<GlobalVariable>(Global);
  if (Variable && Variable->isExternallyInitialized())
    return false;
  StringRef Assembly = Global->getParent()->getModuleInlineAsm();
  return Assembly.empty() ||
         !Assembly.contains(
             GlobalValue::dropLLVMManglingEscape(Global->getName()));
}

/// The one value that the integer \p V must be an address within; or null.
static const Value *getSoleBase(const Value *V) {
  const auto *Cast = dyn_cast<Operator>(V);
  if (!Cast || !Instruction::isCast(Cast->getOpcode()) ||
      !Cast->getOperand(0)->getType()->isPointerTy())
    return nullptr;
  SmallVector<const Value *, 2> Bases;
  getUnderlyingObjects(Cast->getOperand(0), Bases);
  // In a loop an instruction stands for a new object on each round.
  return Bases.size() == 1 && isa<GlobalValue, Argument>(Bases.front())
             ? Bases.front()
             : nullptr;
}

/// A distance within one object tells nothing of where the object is.
static bool isInnerDistance(const User &Operation) {
  if (Operator::getOpcode(&Operation) != Instruction::Sub)
    return false;
  const Value *Base = getSoleBase(Operation.getOperand(0));
  return Base && Base == getSoleBase(Operation.getOperand(1));
}

bool AddressTracker::takeStep() {
  if (++Steps > MaxSteps || ++ModuleSteps > MaxModuleSteps)
    doubt(Doubt::Escapes);
  return Result == Doubt::None;
}

int64_t AddressTracker::getSize(Type *Ty) const {
  return Ty->isScalableTy() ? UnknownSize
                            : static_cast<int64_t>(DL.getTypeStoreSize(Ty));
}

void AddressTracker::flow(const Value &V, Address A) {
  auto [Entry, IsNew] =
      Known.try_emplace({&V, A.Object, A.IsBorrowed}, A.Offset);
  if (takeStep() && (IsNew || Entry->second.widen(A.Offset)))
    Pending.push_back({&V, {A.Object, Entry->second, A.IsBorrowed}});
}

void AddressTracker::write(Address A) {
  if (A.Object == &Table)
    doubt(Doubt::Written);
}

/// Passes on an address that \p R may find in memory.
void AddressTracker::deliver(Holder::Read R, const Value &Pointee,
                             Holder::Content C) {
  if (!takeStep() ||
      !R.Place.Offset.overlaps(R.Place.Size, C.Place.Offset, C.Place.Size))
    return;
  Address A{&Pointee, C.Target, R.IsBorrowed};
  const auto *Call = dyn_cast<CallBase>(R.Reader);
  if (!Call)
    flow(*R.Reader, R.Place.Size == C.Place.Size ? A : A.anywhere());
  else if (const auto *Copy = dyn_cast<MemTransferInst>(Call))
    PendingCopies.emplace_back(Copy->getRawDest(), Extent{OffsetSet::any(), 1},
                               A.anywhere());
  else if (Call->onlyReadsMemory() && Call->doesNotThrow())
    flow(*Call, A.anywhere());
  else
    // No attribute of a parameter covers the pointers that are found there.
    doubt(Doubt::Escapes);
}

void AddressTracker::read(const Instruction &Reader, Address From,
                          int64_t Size) {
  Holder &H = Holders[From.Object];
  H.Reads.push_back({&Reader, {From.Offset, Size}, From.IsBorrowed});
  for (const auto &[Pointee, C] : H.Contents)
    deliver(H.Reads.back(), *Pointee, C);
}

void AddressTracker::hold(const Value &Object, Extent Place, Address A) {
  if (!isPrivate(Object))
    return doubt(Doubt::Escapes);
  flow(Object, {&Object});
  Holder &H = Holders[&Object];
  auto [Entry, IsNew] = H.Contents.insert({A.Object, {Place, A.Offset}});
  Holder::Content &C = Entry->second;
  bool HasGrown = IsNew || Place.Size > C.Place.Size;
  C.Place.Size = std::max(C.Place.Size, Place.Size);
  HasGrown |= C.Place.Offset.widen(Place.Offset);
  HasGrown |= C.Target.widen(A.Offset);
  if (HasGrown)
    for (Holder::Read R : H.Reads)
      deliver(R, *A.Object, C);
}

void AddressTracker::store(const Value *To, Extent Place, Address A) {
  while (const auto *GEP = dyn_cast<GEPOperator>(To)) {
    Place.Offset = Place.Offset + OffsetSet::of(*GEP, DL);
    To = GEP->getPointerOperand();
    if (!takeStep())
      return;
  }
  SmallVector<const Value *, 2> Objects;
  getUnderlyingObjects(To, Objects);
  for (const Value *Object : Objects)
    hold(*Object, Object == To ? Place : Extent{OffsetSet::any(), 1}, A);
}

void AddressTracker::lend(const CallBase &Call, const Argument &Parameter,
                          Address A) {
  flow(Parameter, {A.Object, A.Offset, /*IsBorrowed=*/true});
  Loans &L = LoansByCallee[Parameter.getParent()];
  if (L.Calls.insert({&Call, A.IsBorrowed}))
    for (Address Back : L.Returned)
      flow(Call, {Back.Object, Back.Offset, A.IsBorrowed});
}

void AddressTracker::visitReturn(const Function &F, Address A) {
  if (A.IsBorrowed) {
    Loans &L = LoansByCallee[&F];
    L.Returned.push_back(A);
    for (auto Loan : L.Calls)
      flow(*Loan.getPointer(), {A.Object, A.Offset, Loan.getInt()});
    return;
  }
  if (!isPrivate(F))
    return doubt(Doubt::Escapes);
  for (const Use &U : F.uses()) {
    const auto *Call = dyn_cast<CallBase>(U.getUser());
    if (!Call || !Call->isCallee(&U) || Call->getCalledFunction() != &F)
      return doubt(Doubt::Escapes);
    flow(*Call, A);
  }
}

void AddressTracker::visitCall(const CallBase &Call, const Use &U, Address A) {
  if (Call.isLifetimeStartOrEnd() || isa<AssumeInst>(Call))
    return;
  if (!Call.isArgOperand(&U) || Call.isInlineAsm())
    return doubt(Doubt::Escapes);
  unsigned ArgNo = Call.getArgOperandNo(&U);
  if (isa<MemIntrinsic>(Call) && ArgNo == 0)
    return write(A);
  if (Call.isByValArgument(ArgNo))
    return read(Call, A, UnknownSize);

  const Function *Callee = Call.getCalledFunction();
  if (Callee && !Callee->isDeclarationForLinker() &&
      !Callee->isInterposable() && !Callee->hasFnAttribute(Attribute::Naked) &&
      ArgNo < Callee->arg_size())
    return lend(Call, *Callee->getArg(ArgNo), A);

  read(Call, A.anywhere(), UnknownSize);
  bool IsPure = Call.onlyReadsMemory() && Call.doesNotThrow();
  if (!Call.doesNotCapture(ArgNo) ||
      Call.paramHasAttr(ArgNo, Attribute::Returned))
    return IsPure ? flow(Call, A.anywhere()) : doubt(Doubt::Escapes);
  if (!Call.onlyReadsMemory() && !Call.onlyReadsMemory(ArgNo))
    write(A);
}

/// \p Place is where the address lies within the constant that \p U refers to.
void AddressTracker::visitConstant(const Use &U, Extent Place, Address A) {
  const User *Outer = U.getUser();
  if (isa<GlobalVariable>(Outer))
    return hold(*Outer, Place, A);
  if (!isa<ConstantStruct, ConstantArray>(Outer))
    return visitOperation(U, A);
  auto *Struct = dyn_cast<StructType>(Outer->getType());
  uint64_t Start =
      Struct ? DL.getStructLayout(Struct)->getElementOffset(U.getOperandNo())
             : DL.getTypeAllocSize(U->getType()) * U.getOperandNo();
  Place.Offset = Place.Offset + OffsetSet{static_cast<int64_t>(Start)};
  for (const Use &Next : Outer->uses())
    if (takeStep())
      visitConstant(Next, Place, A);
}

void AddressTracker::visitOperation(const Use &U, Address A) {
  const User &Operation = *U.getUser();
  if (const auto *I = dyn_cast<Instruction>(&Operation); I && I->isVolatile())
    return doubt(Doubt::Escapes);
  if (const auto *Call = dyn_cast<CallBase>(&Operation))
    return visitCall(*Call, U, A);

  switch (Operator::getOpcode(&Operation)) {
  case Instruction::ICmp:
    return;
  case Instruction::Load:
    return read(cast<LoadInst>(Operation), A, getSize(Operation.getType()));
  case Instruction::Store:
    if (U.getOperandNo() == StoreInst::getPointerOperandIndex())
      return write(A);
    return store(Operation.getOperand(1), {{}, getSize(U->getType())}, A);
  case Instruction::Ret:
    return visitReturn(*cast<ReturnInst>(Operation).getFunction(), A);
  case Instruction::GetElementPtr:
    if (U.getOperandNo() != 0)
      return doubt(Doubt::Escapes);
    return flow(Operation,
                {A.Object,
                 A.Offset + OffsetSet::of(cast<GEPOperator>(Operation), DL),
                 A.IsBorrowed});
  case Instruction::PHI:
  case Instruction::Select:
  case Instruction::Freeze:
  case Instruction::InsertValue:
  case Instruction::ExtractValue:
  case Instruction::InsertElement:
  case Instruction::ExtractElement:
  case Instruction::ShuffleVector:
    return flow(Operation, A);
  case Instruction::PtrToInt:
  case Instruction::IntToPtr:
  case Instruction::BitCast:
  case Instruction::AddrSpaceCast:
  case Instruction::Add:
  case Instruction::Sub:
    if (!isInnerDistance(Operation))
      flow(Operation, A.anywhere());
    return;
  default:
    return isa<ConstantVector>(Operation) ? flow(Operation, A.anywhere())
                                          : doubt(Doubt::Escapes);
  }
}

Doubt AddressTracker::run() {
  flow(Table, {&Table});
  while (takeStep() && !(Pending.empty() && PendingCopies.empty())) {
    if (Pending.empty()) {
      auto [To, Place, A] = PendingCopies.pop_back_val();
      store(To, Place, A);
      continue;
    }
    auto [V, A] = Pending.pop_back_val();
    for (const Use &U : V->uses()) {
      if (!takeStep())
        break;
      if (isa<Constant>(U.getUser()))
        visitConstant(U, {{}, getSize(V->getType())}, A);
      else
        visitOperation(U, A);
    }
  }
  return Result;
}

Doubt ConstantMemory::getDoubt(const GlobalVariable &GV) {
  if (!GV.hasDefinitiveInitializer())
    return Doubt::DefinedElsewhere;
  if (GV.isConstant())
    return Doubt::None;
  auto [Entry, IsNew] = Doubts.try_emplace(&GV);
  if (IsNew)
    Entry->second =
        isPrivate(GV) ? AddressTracker(GV, Steps).run() : Doubt::Exported;
  return Entry->second;
}
