//===- Storage.cpp - How a table holds a constant -------------------------===//

#include "Recognize/Storage.h"
#include "Symbols.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/GlobalVariable.h"

using namespace llvm;
using namespace perfectswitch;

/// Whether \p C holds an address, or is too large to tell within \p Budget.
/// Constant::needsRelocation has no bound, and each case would ask it again.
static bool mayHoldAddress(const Constant &C, unsigned &Budget) {
  if (isa<ConstantData>(C))
    return false;
  if (!isa<ConstantAggregate>(C) || C.getNumOperands() > Budget)
    return true;
  Budget -= C.getNumOperands();
  return any_of(C.operand_values(), [&](const Value *Element) {
    return mayHoldAddress(*cast<Constant>(Element), Budget);
  });
}

/// Whether the linker can work out the distance to \p Offset bytes into \p GV.
static bool allowsRelativeEntry(const GlobalValue &GV, const APInt &Offset,
                                const DataLayout &DL,
                                const TargetInfo &Target) {
  const auto *Object = dyn_cast<GlobalObject>(&GV);
  if (!Target.AllowsRelativeTables || !Object || !GV.hasLocalLinkage() ||
      isPlacedByUser(*Object))
    return false;
  if (isa<Function>(GV))
    return Target.HasPlainFunctionPointers && Offset.isZero();
  const auto *Var = dyn_cast<GlobalVariable>(&GV);
  if (!Var || !Var->isConstant() || Var->isTagged() || Var->getCodeModel())
    return false;
  // AArch64, for one, lets .data.rel.ro lie 4 GiB from the table.
  if (unsigned Budget = 1024;
      !Target.IsDataNear && mayHoldAddress(*Var->getInitializer(), Budget))
    return false;
  // The assembly printer may take a mere pointer for a GOT entry and drop it.
  // An address past the end could be the table's own, which stands for null.
  return !isa<GlobalValue>(Var->getInitializer()) &&
         Offset.ult(DL.getTypeAllocSize(Var->getValueType()));
}

/// Constant::isThreadDependent and its twin for DLLs would walk the whole
/// initializer, once for each address within it.
static bool isFixedByLinker(const GlobalValue &GV) {
  const GlobalValue *Object = GV.getAliaseeObject();
  return Object && none_of(std::array{&GV, Object}, [](const GlobalValue *V) {
           return V->isThreadLocal() || V->hasDLLImportStorageClass();
         });
}

static std::optional<Storage>
getPointerStorage(Constant &C, const DataLayout &DL, const TargetInfo &Target) {
  if (C.getType()->getPointerAddressSpace() != 0 ||
      DL.isNonIntegralPointerType(C.getType()))
    return std::nullopt;
  if (isa<ConstantPointerNull, UndefValue>(C))
    return Storage{Storage::Address};

  auto [Base, Offset] = splitAddress(&C, DL, /*AllowNonInbounds=*/false);
  auto *GV = dyn_cast<GlobalValue>(Base);
  if (!GV || !isFixedByLinker(*GV))
    return std::nullopt;

  // The linker may discard a comdat, and its local symbols with it.
  bool MayBeDiscarded = GV->hasLocalLinkage() && GV->hasComdat();
  // Any other symbol is reached through the GOT, even without PIC.
  bool IsAllowed =
      GV->isDSOLocal() &&
      (Target.IsPIC ? allowsRelativeEntry(*GV, Offset, DL, Target)
                    : Target.TTI->shouldBuildLookupTablesForConstant(&C));
  if (IsAllowed && !MayBeDiscarded)
    return Storage{Storage::Address};
  return Storage{Storage::Offset, GV};
}

std::optional<Storage> perfectswitch::getStorage(Constant &C,
                                                 const DataLayout &DL,
                                                 const TargetInfo &Target) {
  Type *Ty = C.getType();
  if (Ty->isPointerTy())
    return getPointerStorage(C, DL, Target);
  if (Ty->isScalableTy() ||
      !(Ty->isIntOrIntVectorTy() || Ty->isFPOrFPVectorTy()) ||
      !isa<ConstantData>(C))
    return std::nullopt;
  if (!Ty->isVectorTy() && Ty->getScalarSizeInBits() <= 64)
    return Storage{Storage::Bits};
  // Vectors of odd lanes have no dependable layout in memory.
  if (Ty->isVectorTy() && !(isPowerOf2_32(Ty->getScalarSizeInBits()) &&
                            Ty->getScalarSizeInBits() >= 8))
    return std::nullopt;
  return Storage{Storage::Data};
}

unsigned perfectswitch::getStoredWidth(const Constant &C,
                                       const DataLayout &DL) {
  Type *Ty = C.getType();
  return Ty->isPointerTy() ? DL.getIndexTypeSizeInBits(Ty)
                           : Ty->getScalarSizeInBits();
}

uint64_t perfectswitch::getStoredBits(const Constant &C, const DataLayout &DL) {
  if (const auto *Int = dyn_cast<ConstantInt>(&C))
    return Int->getZExtValue();
  // APFloat's inline code names data that LLVM 19 lacks, which would make the
  // wrong host fail on loading, before the plugin could say what is wrong.
  if (isa<ConstantFP>(C)) {
    Type *BitsTy = IntegerType::get(C.getContext(), getStoredWidth(C, DL));
    return getStoredBits(
        *ConstantExpr::getBitCast(const_cast<Constant *>(&C), BitsTy), DL);
  }
  if (!C.getType()->isPointerTy())
    return 0;
  return splitAddress(const_cast<Constant *>(&C), DL,
                      /*AllowNonInbounds=*/false)
      .second.getZExtValue();
}
