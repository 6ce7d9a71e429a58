//===- Clone.h - A local copy of a function ---------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_CLONE_H
#define PERFECTSWITCH_CLONE_H

#include "llvm/IR/Function.h"
#include "llvm/Transforms/Utils/Cloning.h"

namespace perfectswitch {

/// An internal copy of \p F that is never inlined, and that takes parameters of
/// the types \p Extra after its own.
///
/// llvm::CloneFunction would start from a name that clashes, which shifts the
/// numbers in the names of later symbols.
inline llvm::Function *cloneLocally(llvm::Function &F, llvm::StringRef Suffix,
                                    llvm::ArrayRef<llvm::Type *> Extra = {}) {
  using namespace llvm;
  SmallVector<Type *> Types(F.getFunctionType()->params());
  append_range(Types, Extra);
  Function *Copy = Function::Create(
      FunctionType::get(F.getReturnType(), Types, F.isVarArg()), F.getLinkage(),
      F.getAddressSpace(), F.getName() + Suffix, F.getParent());
  ValueToValueMapTy Map;
  for (auto [Old, New] : zip_first(F.args(), Copy->args()))
    Map[&Old] = &New;
  SmallVector<ReturnInst *> Returns;
  CloneFunctionInto(Copy, &F, Map, CloneFunctionChangeType::LocalChangesOnly,
                    Returns);
  Copy->setLinkage(GlobalValue::InternalLinkage);
  Copy->removeFnAttr(Attribute::AlwaysInline);
  Copy->addFnAttr(Attribute::NoInline);
  return Copy;
}

} // namespace perfectswitch

#endif // PERFECTSWITCH_CLONE_H
