//===- Target.cpp - What a function's target can do -----------------------===//

#include "Target.h"
#include "Compat.h"
#include "Instrumentation.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;
using namespace perfectswitch;

perfecthash::SearchOptions TargetInfo::getSearchOptions(const Options &Opts,
                                                        bool PreferSize) const {
  perfecthash::SearchOptions Search;
  Search.Only = Opts.Method;
  Search.Minimal = Opts.Minimal;
  Search.PreferSize = PreferSize;
  Search.WordBits = WordBits;
  // The back end makes two compares of a vector that is twice too wide.
  Search.VectorBits = std::min(2 * VectorBits, 512U);
  Search.HasFastPext = HasFastPext;
  return Search;
}

TargetOracle::TargetOracle() = default;
TargetOracle::~TargetOracle() = default;

TargetMachine *TargetOracle::getMachine(const Module &M) {
  if (Machine)
    return Machine.get();
  Triple TT(M.getTargetTriple());
  // As llc does.
  if (TT.str().empty())
    TT = Triple(sys::getDefaultTargetTriple());
  std::string Error;
  if (const Target *T =
          TargetRegistry::lookupTarget(compat::toRegistryTriple(TT), Error))
    Machine.reset(T->createTargetMachine(compat::toRegistryTriple(TT), "", "",
                                         TargetOptions(), std::nullopt));
  return Machine.get();
}

/// Globals are tagged throughout a module, also for the functions that opt out.
bool TargetOracle::tagsPointers(const Module &M) {
  if (!TagsPointers)
    TagsPointers = any_of(M, [](const Function &F) {
      return F.hasFnAttribute(Attribute::SanitizeHWAddress) ||
             F.hasFnAttribute(Attribute::SanitizeMemTag);
    });
  return *TagsPointers;
}

static unsigned getVectorBits(const Function &F, const TargetSubtargetInfo &STI,
                              const TargetTransformInfo &TTI) {
  const Triple &TT = STI.getTargetTriple();
  const TargetLowering &TLI = *STI.getTargetLowering();
  // The back end would not stop a vector instruction in a kernel. The order of
  // lanes in a mask assumes little-endian.
  if (F.hasFnAttribute(Attribute::NoImplicitFloat) || TLI.useSoftFloat() ||
      !TLI.isTypeLegal(MVT::v16i8) || !TT.isLittleEndian())
    return 0;
  if (!TT.isX86())
    return TT.isAArch64() && !F.hasFnAttribute("aarch64_pstate_sm_enabled") &&
                   !F.hasFnAttribute("aarch64_pstate_sm_compatible") &&
                   !F.hasFnAttribute("aarch64_pstate_sm_body")
               ? 128
               : 0;
  unsigned Available = STI.checkFeatures("+avx512bw") ? 512
                       : STI.checkFeatures("+avx2")   ? 256
                                                      : 128;
  unsigned Preferred =
      TTI.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector)
          .getFixedValue();
  return std::clamp(Preferred, 128U, Available);
}

/// AMD's pext is microcoded before Zen 3, so BMI2 alone promises no speed.
static bool hasFastPext(const TargetSubtargetInfo &STI) {
  if (!STI.getTargetTriple().isX86() || !STI.getTargetTriple().isArch64Bit() ||
      !STI.checkFeatures("+bmi2"))
    return false;
  return STI.checkFeatures("+avx512f") ||
         !is_contained({"", "generic", "x86-64", "x86-64-v2", "x86-64-v3",
                        "bdver4", "znver1", "znver2"},
                       STI.getCPU());
}

/// MIPS64 and SPARC multiply into a pair of registers. Other targets lower the
/// product by hand only to call a routine.
static bool hasMultiplier(const TargetLowering &TLI, const Triple &TT,
                          MVT Word) {
  return TLI.isOperationLegal(ISD::MUL, Word) ||
         TLI.isOperationLegal(ISD::UMUL_LOHI, Word) ||
         (TT.isMIPS() && TLI.isOperationCustom(ISD::MUL, Word));
}

TargetInfo TargetOracle::describe(const Function &F,
                                  const TargetTransformInfo &TTI) {
  TargetInfo Info;
  Info.TTI = &TTI;
  const Module &M = *F.getParent();
  // LLVM ties lookup tables to jump tables, and SPARC lacks only those.
  if (TTI.hasBranchDivergence() ||
      !(TTI.shouldBuildLookupTables() || Triple(M.getTargetTriple()).isSPARC()))
    return Info;
  const TargetMachine *TM = getMachine(M);
  const TargetSubtargetInfo *STI = TM ? TM->getSubtargetImpl(F) : nullptr;
  if (!STI || !STI->getTargetLowering())
    return Info;
  const TargetLowering &TLI = *STI->getTargetLowering();
  const Triple &TT = TM->getTargetTriple();

  Info.WordBits = TLI.isTypeLegal(MVT::i64) && TT.isArch64Bit() ? 64 : 32;
  MVT Word = MVT::getIntegerVT(Info.WordBits);
  Info.IsSupported = hasMultiplier(TLI, TT, Word) && !TT.isBPF() &&
                     !TT.isSPIRV() && !TT.isDXIL();
  if (!Instrumentation)
    Instrumentation = findInstrumentation(M);
  Info.Instrumentation = *Instrumentation;
  Info.IsX86 = TT.isX86();
  // Android may tag the heap of a program that was built without knowing.
  Info.TagsMemory = tagsPointers(M) || (TT.isAndroid() && TT.isAArch64());
  Info.IsPIC =
      M.getPICLevel() != PICLevel::NotPIC || TTI.shouldBuildRelLookupTables();
  Info.AllowsRelativeTables =
      TTI.shouldBuildRelLookupTables() && !tagsPointers(M);
  Info.IsDataNear = TT.isX86();
  Info.HasPlainFunctionPointers =
      TT.isOSBinFormatELF() && (TT.isX86() || TT.isAArch64());
  Info.AllowsJumpTables =
      TLI.areJTsAllowed(&F) && TLI.getMinimumJumpTableEntries() != UINT_MAX;
  Info.HasHardFloat = !TLI.useSoftFloat() && TLI.isTypeLegal(MVT::f64) &&
                      TLI.isOperationLegalOrCustom(ISD::FMUL, MVT::f64);
  unsigned Speed = 0;
  Info.HasUnalignedAccess =
      TLI.allowsMisalignedMemoryAccesses(EVT(Word), /*AddrSpace=*/0, Align(1),
                                         MachineMemOperand::MONone, &Speed) &&
      Speed;
  Info.HasPopcount = TLI.isOperationLegal(ISD::CTPOP, MVT::i32);
  Info.HasFastPext = hasFastPext(*STI);
  Info.HasAVX = TT.isX86() && STI->checkFeatures("+avx");
  Info.TakesAssembly = TM->getMCAsmInfo()->getAssemblerDialect() == 0;
  Info.VectorBits = getVectorBits(F, *STI, TTI);

  Info.MinJumpTableEntries = TLI.getMinimumJumpTableEntries();
  Info.JumpTableDensity = TLI.getMinimumJumpTableDensity(false);
  Info.JumpTableDensityForSize = TLI.getMinimumJumpTableDensity(true);

  const MCSchedModel &Schedule = STI->getSchedModel();
  Info.MispredictPenalty = Schedule.MispredictPenalty;
  Info.LoadLatency = Schedule.LoadLatency;
  Info.IssueWidth = Schedule.IssueWidth;
  return Info;
}
