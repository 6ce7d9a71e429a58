//===- NulSearch.cpp - Where a string ends --------------------------------===//

#include "Rewrite/NulSearch.h"
#include "Directive.h"
#include "Rewrite/ProgramEmitter.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BuildLibCalls.h"

using namespace llvm;
using namespace perfectswitch;

BasicBlock *perfectswitch::createNextBlock(IRBuilderBase &Builder,
                                           const Twine &Name) {
  BasicBlock *Here = Builder.GetInsertBlock();
  return BasicBlock::Create(Builder.getContext(), Name, Here->getParent(),
                            Here->getNextNode());
}

/// Inline assembly that reads any number of bytes at a pointer \p Operand.
static CallInst *emitAssembly(IRBuilderBase &Builder, Type *Ty, StringRef Text,
                              StringRef Constraints, Value *Operand) {
  CallInst *Call = Builder.CreateCall(
      InlineAsm::get(FunctionType::get(Ty, Operand->getType(), false), Text,
                     Constraints, /*hasSideEffects=*/false),
      Operand);
  Call->setMemoryEffects(Operand->getType()->isPointerTy()
                             ? MemoryEffects::argMemOnly(ModRefInfo::Ref)
                             : MemoryEffects::none());
  Call->setDoesNotThrow();
  Call->addFnAttr(Attribute::WillReturn);
  return Call;
}

Value *perfectswitch::emitOpaqueCopy(IRBuilderBase &Builder, Value *V) {
  return emitAssembly(Builder, V->getType(), "", "=r,0", V);
}

Value *perfectswitch::emitLoopToNul(IRBuilderBase &Builder, Value *Pointer,
                                    Value *Limit, BasicBlock *AtNul,
                                    BasicBlock *AtLimit) {
  BasicBlock *Entry = Builder.GetInsertBlock();
  BasicBlock *Test = createNextBlock(Builder, "lookup.byte");
  BasicBlock *Header = createNextBlock(Builder, "lookup.measure");
  Builder.CreateBr(Header);
  Builder.SetInsertPoint(Header);
  PHINode *Position = Builder.CreatePHI(Limit->getType(), 2);
  Position->addIncoming(Builder.getInt64(0), Entry);
  setDirective(*Builder.CreateCondBr(Builder.CreateICmpEQ(Position, Limit),
                                     AtLimit, Test),
               Directive::Done);
  Builder.SetInsertPoint(Test);
  Value *Byte = Builder.CreateFreeze(Builder.CreateLoad(
      Builder.getInt8Ty(), Builder.CreatePtrAdd(Pointer, Position)));
  Position->addIncoming(Builder.CreateAdd(Position, Builder.getInt64(1)), Test);
  setDirective(*Builder.CreateCondBr(Builder.CreateIsNull(Byte), AtNul, Header),
               Directive::Done);
  return Position;
}

static Value *emitCall(IRBuilderBase &Builder, const TargetLibraryInfo &Library,
                       Value *Pointer, Value *Limit) {
  const Module &M = *Builder.GetInsertBlock()->getModule();
  Type *SizeTy = Builder.getIntNTy(Library.getSizeTSize(M));
  Value *Size =
      emitOpaqueCopy(Builder, Builder.CreateZExtOrTrunc(Limit, SizeTy));
  Value *Nul = emitMemChr(Pointer, Builder.getIntN(Library.getIntSize(), 0),
                          Size, Builder, M.getDataLayout(), &Library);
  // Null, less the pointer, is beyond any limit.
  Value *End = Builder.CreatePtrToInt(Nul, SizeTy);
  Value *Distance =
      Builder.CreateSub(End, Builder.CreatePtrToInt(Pointer, SizeTy));
  return Builder.CreateBinaryIntrinsic(
      Intrinsic::umin, Builder.CreateZExt(Distance, Limit->getType()), Limit);
}

/// A bit for each byte that ends the search, in the aligned block at \p Start.
static Value *emitStops(IRBuilderBase &Builder, const TargetInfo &Target,
                        Value *Start, bool ChecksAscii) {
  Type *BlockTy = FixedVectorType::get(Builder.getInt8Ty(), BlockBytes);
  CallInst *Load = emitAssembly(
      Builder, BlockTy, Target.HasAVX ? "vmovdqa $1, $0" : "movdqa $1, $0",
      "=x,*m", Builder.CreateIntToPtr(Start, Builder.getPtrTy()));
  Load->addParamAttr(
      0, Attribute::get(Builder.getContext(), Attribute::ElementType, BlockTy));
  Value *Block = Builder.CreateFreeze(Load);
  Value *Stops =
      ChecksAscii ? Builder.CreateICmpSLT(Block, ConstantInt::get(BlockTy, 1))
                  : Builder.CreateIsNull(Block);
  return Builder.CreateBitCast(Stops, Builder.getIntNTy(BlockBytes));
}

/// Each block that is loaded holds a byte that may be read. Once the search has
/// stopped, the first block is loaded again, which does no harm.
static Value *emitBlocks(IRBuilderBase &Builder, const Measuring &Plan,
                         const TargetInfo &Target, Value *Pointer,
                         Value *Limit) {
  unsigned NumBlocks = Plan.countBlocks();
  bool FollowsBranch = Builder.GetInsertBlock()->empty();
  IntegerType *MaskTy = Builder.getIntNTy(NumBlocks > 2 ? 64 : 32);
  Value *One = ConstantInt::get(MaskTy, 1);
  Value *Address = Builder.CreatePtrToInt(Pointer, Builder.getInt64Ty());
  auto GetBlock = [&](Value *Offset) {
    return Builder.CreateAnd(Builder.CreateAdd(Address, Offset),
                             -uint64_t(BlockBytes));
  };
  auto GetStops = [&](Value *Block) {
    return Builder.CreateZExt(
        emitStops(Builder, Target, Block, Plan.ChecksAscii), MaskTy);
  };
  Value *First = Builder.CreateAnd(Address, -uint64_t(BlockBytes));
  Value *Skipped =
      Builder.CreateAnd(Builder.CreateTrunc(Address, MaskTy), BlockBytes - 1);
  Value *Stops = Builder.CreateLShr(GetStops(First), Skipped);
  Value *End = Builder.CreateShl(One, Builder.CreateTrunc(Limit, MaskTy));
  Value *Last = Builder.CreateSub(Limit, Builder.getInt64(1));
  auto FindFirst = [&](Value *Bits) {
    return Builder.CreateZExt(
        Builder.CreateBinaryIntrinsic(Intrinsic::cttz, Bits, Builder.getTrue()),
        Builder.getInt64Ty());
  };
  for (unsigned Number = 1; Number != NumBlocks; ++Number) {
    // The bytes after the limit or a NUL may never have been written. Valgrind
    // sees that a test for zero ignores them only if it translates the test and
    // its use together, as it does soon after a branch.
    Value *GoesOn =
        FollowsBranch && Number == 1
            ? Builder.CreateIsNull(
                  Builder.CreateAnd(Stops, Builder.CreateSub(End, One)))
            : Builder.CreateICmpEQ(FindFirst(Builder.CreateOr(Stops, End)),
                                   Limit);
    Value *Offset =
        Number + 1 == NumBlocks
            ? Last
            : Builder.CreateBinaryIntrinsic(
                  Intrinsic::umin, Last, Builder.getInt64(Number * BlockBytes));
    Value *Next = GetBlock(Offset);
    Value *Block = createBranchFreeSelect(Builder, GoesOn, Next, First);
    Value *Place = Builder.CreateSub(
        ConstantInt::get(MaskTy, Number * BlockBytes), Skipped);
    if (Number + 1 == NumBlocks)
      Stops = Builder.CreateOr(Stops, End);
    Stops = Builder.CreateOr(Builder.CreateShl(GetStops(Block), Place), Stops);
  }
  if (NumBlocks == 1)
    Stops = Builder.CreateOr(Stops, End);
  return FindFirst(Stops);
}

Value *perfectswitch::emitSearchForNul(IRBuilderBase &Builder,
                                       const Measuring &Plan,
                                       const TargetInfo &Target, Value *Pointer,
                                       Value *Limit) {
  if (Plan.How == Measuring::InBlocks)
    return emitBlocks(Builder, Plan, Target, Pointer, Limit);
  if (Plan.How == Measuring::ByMemchr)
    return emitCall(Builder, *Target.Library, Pointer, Limit);
  BasicBlock *Done = createNextBlock(Builder, "lookup.measured");
  Value *Position = emitLoopToNul(Builder, Pointer, Limit, Done, Done);
  Builder.SetInsertPoint(Done);
  return Position;
}
