//===- Checks.cpp - Make undefined behavior visible -----------------------===//

#include "Instrument.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstVisitor.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace {

class Checker : public InstVisitor<Checker> {
public:
  explicit Checker(Module &M) : M(M), Builder(M.getContext()) {}

  void check(Instruction &I) {
    Builder.SetInsertPoint(&I);
    visit(I);
  }

  void visitUnreachableInst(UnreachableInst &) {
    require(Builder.getFalse(), "reached unreachable");
  }

  void visitStoreInst(StoreInst &I) {
    checkAccess(I.getPointerOperand(), I.getValueOperand()->getType(),
                I.getAlign());
  }

  void visitLoadInst(LoadInst &I) {
    checkAccess(I.getPointerOperand(), I.getType(), I.getAlign());
    Builder.SetInsertPoint(I.getNextNode());
    if (MDNode *Range = I.getMetadata(LLVMContext::MD_range))
      checkRange(&I, getConstantRangeFromMetadata(*Range));
    if (I.hasMetadata(LLVMContext::MD_nonnull))
      require(Builder.CreateIsNotNull(&I), "null in spite of !nonnull");
  }

  void visitCallBase(CallBase &I) {
    if (I.getIntrinsicID() == Intrinsic::load_relative)
      checkAccess(Builder.CreatePtrAdd(I.getOperand(0), I.getOperand(1)),
                  Builder.getInt32Ty(), Align(4));
    if (auto *Copy = dyn_cast<MemTransferInst>(&I))
      if (auto *Length = dyn_cast<ConstantInt>(Copy->getLength()))
        checkAccess(Copy->getRawSource(),
                    ArrayType::get(Builder.getInt8Ty(), Length->getZExtValue()),
                    Copy->getSourceAlign().valueOrOne());
    if (I.getIntrinsicID() == Intrinsic::cttz ||
        I.getIntrinsicID() == Intrinsic::ctlz)
      if (cast<Constant>(I.getOperand(1))->isOneValue())
        require(Builder.CreateIsNotNull(I.getOperand(0)), "counted in zero");
    for (unsigned N = 0; N < I.arg_size(); ++N) {
      if (I.paramHasAttr(N, Attribute::NonNull))
        require(Builder.CreateIsNotNull(I.getOperand(N)), "null argument");
      if (Attribute A = I.getParamAttr(N, Attribute::Range); A.isValid())
        checkRange(I.getOperand(N), A.getRange());
    }
  }

  void visitZExtInst(ZExtInst &I) {
    if (I.hasNonNeg())
      require(Builder.CreateIsNotNeg(I.getOperand(0)), "negative under nneg");
  }

  void visitTruncInst(TruncInst &I) {
    checkWrapping(I, [&](bool) { return I.getOperand(0); });
  }

  void visitBinaryOperator(BinaryOperator &I) {
    Value *Left = I.getOperand(0), *Right = I.getOperand(1);
    Type *Ty = I.getType();
    if (I.isShift())
      checkRange(Right,
                 {APInt::getZero(Ty->getScalarSizeInBits()),
                  APInt(Ty->getScalarSizeInBits(), Ty->getScalarSizeInBits())});
    if (isa<PossiblyExactOperator>(I) && I.isShift() && I.isExact())
      require(
          Builder.CreateICmpEQ(
              Builder.CreateShl(Builder.CreateLShr(Left, Right), Right), Left),
          "bits lost under exact");
    if (auto *Or = dyn_cast<PossiblyDisjointInst>(&I); Or && Or->isDisjoint())
      require(Builder.CreateIsNull(Builder.CreateAnd(Left, Right)),
              "common bits under disjoint");
    if (isa<OverflowingBinaryOperator>(I))
      checkWrapping(I, [&](bool IsSigned) {
        Type *Wide = Ty->getExtendedType();
        Value *WideLeft = Builder.CreateIntCast(Left, Wide, IsSigned);
        Value *WideRight = Builder.CreateIntCast(Right, Wide, IsSigned);
        return Builder.CreateBinOp(I.getOpcode(), WideLeft, WideRight);
      });
  }

private:
  void require(Value *Holds, StringRef Fault) {
    if (auto *Known = dyn_cast<Constant>(Holds); Known && Known->isOneValue())
      return;
    if (Holds->getType()->isVectorTy())
      Holds = Builder.CreateAndReduce(Holds);
    Constant *&Text = Texts[Fault];
    if (!Text)
      Text = Builder.CreateGlobalString(Fault);
    Builder.CreateCall(M.getOrInsertFunction("check", Builder.getVoidTy(),
                                             Builder.getInt32Ty(),
                                             Builder.getPtrTy()),
                       {Builder.CreateZExt(Holds, Builder.getInt32Ty()), Text});
  }

  void checkRange(Value *V, const ConstantRange &Range) {
    Value *Offset =
        Builder.CreateSub(V, ConstantInt::get(V->getType(), Range.getLower()));
    Value *Size =
        ConstantInt::get(V->getType(), Range.getUpper() - Range.getLower());
    require(Builder.CreateICmpULT(Offset, Size), "value out of range");
  }

  /// \p Exact gives the result of \p I in a type too wide to wrap.
  void checkWrapping(Instruction &I, function_ref<Value *(bool)> Exact) {
    for (bool IsSigned : {false, true}) {
      if (!(IsSigned ? I.hasNoSignedWrap() : I.hasNoUnsignedWrap()))
        continue;
      Value *Wide = Exact(IsSigned);
      Value *Wrapped = Builder.CreateIntCast(
          Builder.CreateTrunc(Wide, I.getType()), Wide->getType(), IsSigned);
      require(Builder.CreateICmpEQ(Wrapped, Wide), "wrapped under nsw or nuw");
    }
  }

  void checkAccess(Value *Pointer, Type *Accessed, Align Alignment) {
    Value *Address = Builder.CreatePtrToInt(Pointer, Builder.getInt64Ty());
    if (Alignment > 1)
      require(Builder.CreateIsNull(
                  Builder.CreateAnd(Address, Alignment.value() - 1)),
              "misaligned access");
    auto *Global = dyn_cast<GlobalVariable>(getUnderlyingObject(Pointer));
    if (!Global || Global->isDeclaration())
      return;
    const DataLayout &Layout = M.getDataLayout();
    int64_t Last = Layout.getTypeAllocSize(Global->getValueType()) -
                   Layout.getTypeStoreSize(Accessed);
    Value *Offset = Builder.CreateSub(
        Address, Builder.CreatePtrToInt(Global, Builder.getInt64Ty()));
    require(Last < 0 ? Builder.getFalse()
                     : Builder.CreateICmpULE(Offset, Builder.getInt64(Last)),
            "access out of bounds");
  }

  Module &M;
  IRBuilder<> Builder;
  StringMap<Constant *> Texts;
};

} // namespace

void switchdiff::addChecks(Function &F) {
  Checker C(*F.getParent());
  for (Instruction *I : to_vector(make_pointer_range(instructions(F))))
    C.check(*I);
}
