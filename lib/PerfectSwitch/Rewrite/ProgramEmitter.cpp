//===- ProgramEmitter.cpp - A Program as LLVM IR --------------------------===//
//
// Hash arithmetic wraps, on misses above all, so it carries no flags.
//
//===----------------------------------------------------------------------===//

#include "Rewrite/ProgramEmitter.h"
#include "PerfectHash/Evaluator.h"
#include "llvm/IR/IntrinsicsX86.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/ARMTargetParser.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace perfectswitch;
using perfecthash::Opcode;
using perfecthash::Program;

Value *perfectswitch::createBranchFreeSelect(IRBuilderBase &Builder, Value *If,
                                             Value *Then, Value *Else) {
  if (auto *Fixed = dyn_cast<ConstantInt>(If))
    return Fixed->isOne() ? Then : Else;
  Instruction *Select = Builder.Insert(SelectInst::Create(If, Then, Else));
  Select->setMetadata(LLVMContext::MD_unpredictable,
                      MDNode::get(Builder.getContext(), {}));
  return Select;
}

/// A nonzero number shared by a slot and by the index that is that slot on a
/// hit.
static unsigned getRowGroup(const Program &Code, unsigned Row) {
  const Program::Step &S = Code.steps()[Row];
  if (S.Op == Opcode::Resize)
    return getRowGroup(Code, S.Operands[0]);
  return S.Op == Opcode::Select ? getRowGroup(Code, S.Operands[1]) : Row + 1;
}

static ConstantTable toConstants(const perfecthash::Table &T,
                                 LLVMContext &Ctx) {
  unsigned Width = 8 * T.entryBytes();
  IntegerType *EntryTy = IntegerType::get(Ctx, Width);
  ConstantTable Result;
  for (size_t Row = 0; Row != T.size(); ++Row)
    Result.Entries.push_back(
        ConstantInt::get(EntryTy, T[Row] & perfecthash::lowMask(Width)));
  return Result;
}

ProgramEmitter::ProgramEmitter(IRBuilderBase &Builder, TablePool &Pool,
                               const Program &Code, ArrayRef<Value *> Inputs,
                               const std::vector<Operand> &Results,
                               ArrayRef<ConstantRead> Reads)
    : Builder(Builder), Code(Code), Inputs(Inputs),
      Emitted(Code.steps().size()), Places(Code.tables().size()) {
  std::vector<Operand> Roots = Results;
  for (ConstantRead Read : Reads)
    Roots.push_back(Read.Row);
  std::vector<unsigned> Live = Code.liveSteps(Roots);
  std::vector<unsigned> TableIds = Code.tablesReadBy(Live);

  std::vector<TableRequest> Requests;
  for (unsigned TableId : TableIds) {
    const perfecthash::Table &T = Code.tables()[TableId];
    TableRequest Request{toConstants(T, Builder.getContext()), std::nullopt};
    for (unsigned Id : Live) {
      const Program::Step &S = Code.steps()[Id];
      // Text must not be interleaved with another table.
      if (!S.readsTable() || S.TableId != TableId || S.Op == Opcode::LoadText)
        continue;
      Request.Group = getRowGroup(Code, S.Operands[0]);
      if (S.Op == Opcode::CompareAll)
        Request.VectorAlign = Align(S.Immediate * T.entryBytes());
    }
    Requests.push_back(std::move(Request));
  }
  for (ConstantRead Read : Reads)
    Requests.push_back(
        {*Read.Table, std::nullopt, getRowGroup(Code, Read.Row.Id)});

  std::vector<TablePlace> Placed = Pool.place(Requests);
  const TablePlace *Next = Placed.data();
  for (unsigned TableId : TableIds)
    Places[TableId] = *Next++;
  for (ConstantRead Read : Reads)
    ConstantPlaces[Read.Table] = *Next++;
}

Value *ProgramEmitter::widen(Value *Row) {
  const DataLayout &DL = Builder.GetInsertBlock()->getModule()->getDataLayout();
  Value *&Index = Widened[Row];
  if (!Index)
    Index = Builder.CreateZExtOrTrunc(Row, DL.getIndexType(Builder.getPtrTy()));
  return Index;
}

Value *ProgramEmitter::emitAddress(const TablePlace &Place, Value *Row) {
  // With the offset last it folds into the load, and all the tables of a global
  // share one base register.
  Type *RowTy = ArrayType::get(Builder.getInt8Ty(), Place.Stride);
  Value *Address = Builder.CreateInBoundsGEP(RowTy, Place.Global, widen(Row));
  if (!Place.Offset)
    return Address;
  return Builder.CreateConstInBoundsGEP1_64(Builder.getInt8Ty(), Address,
                                            Place.Offset);
}

Value *ProgramEmitter::emitAddressOf(Operand Load) {
  const Program::Step &S = Code.steps()[Load.Id];
  assert(S.Op == Opcode::LoadText && "it has been folded");
  return emitAddress(Places[S.TableId], emit(S.Operands[0]));
}

Value *ProgramEmitter::emit(ConstantRead Read) {
  TablePlace Place = ConstantPlaces.lookup(Read.Table);
  Value *Row = emit(Read.Row);
  Type *Ty = Read.Table->Entries.front()->getType();
  if (!Read.Table->IsRelative)
    return Builder.CreateLoad(Ty, emitAddress(Place, Row));

  Value *Index = widen(Row);
  Type *IndexTy = Index->getType();
  Value *Offset =
      Builder.CreateMul(Index, ConstantInt::get(IndexTy, Place.Stride));
  if (Place.Offset)
    Offset = Builder.CreateAdd(Offset, ConstantInt::get(IndexTy, Place.Offset));
  Value *Address = Builder.CreateIntrinsic(Intrinsic::load_relative, {IndexTy},
                                           {Place.Global, Offset});
  Constant *Null = Constant::getNullValue(Ty);
  if (!is_contained(Read.Table->Entries, Null))
    return Address;
  Value *IsNull = Builder.CreateICmpEQ(Address, Place.Global);
  return createBranchFreeSelect(Builder, IsNull, Null, Address);
}

Value *ProgramEmitter::emitRead(IntegerType *Ty, const TablePlace &Blank,
                                Value *Guard, Value *Offset) {
  Value *Zeros = emitAddress(Blank, Builder.getInt32(perfecthash::BlankMargin));
  Value *Source = createBranchFreeSelect(Builder, Guard, Inputs.back(), Zeros);
  if (ReadsBackwards)
    Offset = Builder.CreateSub(
        Builder.getInt64(-uint64_t(Ty->getBitWidth() / 8)), Offset);
  Value *Word = Builder.CreateFreeze(Builder.CreateAlignedLoad(
      Ty, Builder.CreatePtrAdd(Source, Offset), Align(1)));
  if (Ty->getBitWidth() > 8 &&
      Blank.Global->getDataLayout().isBigEndian() != ReadsBackwards)
    return Builder.CreateUnaryIntrinsic(Intrinsic::bswap, Word);
  return Word;
}

Value *ProgramEmitter::emit(unsigned Id) {
  if (Emitted[Id])
    return Emitted[Id];
  const Program::Step &S = Code.steps()[Id];
  SmallVector<Value *, 3> Operands;
  for (unsigned OperandId : ArrayRef(S.Operands).take_front(S.NumOperands))
    Operands.push_back(emit(OperandId));
  return Emitted[Id] = emitStep(S, Operands);
}

/// With 32-bit registers, the back end may call the runtime library to shift 64
/// bits by a variable amount. Two shifts of halves need no call.
static Value *createShift(IRBuilderBase &Builder, Instruction::BinaryOps Op,
                          Value *Word, Value *Amount) {
  Type *Ty = Word->getType();
  if (!Ty->isIntegerTy(64) || isa<Constant>(Amount) ||
      Builder.GetInsertBlock()->getDataLayout().isLegalInteger(64))
    return Builder.CreateBinOp(Op, Word, Amount);
  Type *HalfTy = Builder.getInt32Ty();
  Value *Count = Builder.CreateTrunc(Amount, HalfTy);
  Value *IsFar = Builder.CreateICmpUGE(Count, Builder.getInt32(32));
  Value *Most = Builder.CreateSelect(
      IsFar, Builder.CreateBinOp(Op, Word, ConstantInt::get(Ty, 32)), Word);
  Value *Low = Builder.CreateTrunc(Most, HalfTy);
  Value *High = Builder.CreateTrunc(Builder.CreateLShr(Most, 32), HalfTy);
  bool IsLeft = Op == Instruction::Shl;
  Value *Mixed = Builder.CreateIntrinsic(
      IsLeft ? Intrinsic::fshl : Intrinsic::fshr, {HalfTy}, {High, Low, Count});
  Value *Plain = Builder.CreateBinOp(Op, IsLeft ? Low : High,
                                     Builder.CreateAnd(Count, 31));
  Value *Top =
      Builder.CreateShl(Builder.CreateZExt(IsLeft ? Mixed : Plain, Ty), 32);
  return Builder.CreateOr(Top, Builder.CreateZExt(IsLeft ? Plain : Mixed, Ty));
}

/// Thumb-1 has no widening multiply, and would call the runtime library for a
/// 64-bit product. Products of 16-bit digits need no call.
static Value *createProduct(IRBuilderBase &Builder, Value *A, Value *B) {
  Type *Ty = A->getType();
  Triple TT(Builder.GetInsertBlock()->getModule()->getTargetTriple());
  if (!Ty->isIntegerTy(64) || !TT.isThumb() ||
      (ARM::parseArchVersion(TT.getArchName()) >= 7 &&
       TT.getSubArch() != Triple::ARMSubArch_v8m_baseline))
    return Builder.CreateMul(A, B);
  auto GetDigit = [&](Value *V, unsigned Place) {
    return Builder.CreateAnd(
        Builder.CreateTrunc(Builder.CreateLShr(V, Place), Builder.getInt32Ty()),
        0xFFFF);
  };
  Value *Sum = ConstantInt::get(Ty, 0);
  for (unsigned I = 0; I != 64; I += 16)
    for (unsigned J = 0; I + J != 64; J += 16) {
      Value *Digit = GetDigit(A, I);
      Value *Part = Builder.CreateMul(Digit, GetDigit(B, J));
      Sum = Builder.CreateAdd(
          Builder.CreateShl(Builder.CreateZExt(Part, Ty), I + J), Sum);
    }
  return Sum;
}

Value *ProgramEmitter::emitStep(const Program::Step &S,
                                ArrayRef<Value *> Operands) {
  IntegerType *Ty = Builder.getIntNTy(S.Width);
  switch (S.Op) {
  case Opcode::Input:
    return Inputs[S.Immediate];
  case Opcode::Constant:
    return ConstantInt::get(Ty, S.Immediate);
  case Opcode::Resize:
    return Builder.CreateZExtOrTrunc(Operands[0], Ty);
  case Opcode::Add:
    return Builder.CreateAdd(Operands[0], Operands[1]);
  case Opcode::Sub:
    return Builder.CreateSub(Operands[0], Operands[1]);
  case Opcode::Mul:
    return createProduct(Builder, Operands[0], Operands[1]);
  case Opcode::And:
    return Builder.CreateAnd(Operands[0], Operands[1]);
  case Opcode::Or:
    return Builder.CreateOr(Operands[0], Operands[1]);
  case Opcode::Xor:
    return Builder.CreateXor(Operands[0], Operands[1]);
  case Opcode::Shl:
    return createShift(Builder, Instruction::Shl, Operands[0], Operands[1]);
  case Opcode::LShr:
    return createShift(Builder, Instruction::LShr, Operands[0], Operands[1]);
  case Opcode::RotR:
    return Builder.CreateIntrinsic(Intrinsic::fshr, {Ty},
                                   {Operands[0], Operands[0], Operands[1]});
  case Opcode::Popcount:
    return Builder.CreateUnaryIntrinsic(Intrinsic::ctpop, Operands[0]);
  case Opcode::CountTrailingZeros:
    return Builder.CreateIntrinsic(Intrinsic::cttz, {Ty},
                                   {Operands[0], Builder.getTrue()});
  case Opcode::ExtractBits:
    return Builder.CreateIntrinsic(Ty,
                                   S.Width == 64 ? Intrinsic::x86_bmi_pext_64
                                                 : Intrinsic::x86_bmi_pext_32,
                                   Operands);
  case Opcode::Equal:
    return Builder.CreateICmpEQ(Operands[0], Operands[1]);
  case Opcode::Less:
    return Builder.CreateICmpULT(Operands[0], Operands[1]);
  case Opcode::Select:
    return createBranchFreeSelect(Builder, Operands[0], Operands[1],
                                  Operands[2]);
  case Opcode::Load: {
    const perfecthash::Table &T = Code.tables()[S.TableId];
    Value *Address = emitAddress(Places[S.TableId], Operands[0]);
    Value *Entry = Builder.CreateLoad(Builder.getIntNTy(8 * T.entryBytes()),
                                      Address, T.name());
    return Builder.CreateIntCast(Entry, Ty, T.isSigned());
  }
  case Opcode::LoadText: {
    const TablePlace &Text = Places[S.TableId];
    Value *Word =
        Builder.CreateAlignedLoad(Ty, emitAddress(Text, Operands[0]), Align(1),
                                  Code.tables()[S.TableId].name());
    return Text.Global->getDataLayout().isBigEndian()
               ? Builder.CreateUnaryIntrinsic(Intrinsic::bswap, Word)
               : Word;
  }
  case Opcode::Read:
    return emitRead(Ty, Places[S.TableId], Operands[0], Operands[1]);
  case Opcode::CompareAll: {
    const perfecthash::Table &T = Code.tables()[S.TableId];
    auto Lanes = static_cast<unsigned>(S.Immediate);
    Value *Key = Builder.CreateVectorSplat(Lanes, Operands[1]);
    Value *Address = emitAddress(Places[S.TableId], Operands[0]);
    Value *Entries = Builder.CreateAlignedLoad(Key->getType(), Address,
                                               Align(T.entryBytes()), T.name());
    Value *Matches = Builder.CreateICmpEQ(Entries, Key);
    return Builder.CreateZExt(
        Builder.CreateBitCast(Matches, Builder.getIntNTy(Lanes)), Ty);
  }
  }
  llvm_unreachable("unknown opcode");
}
