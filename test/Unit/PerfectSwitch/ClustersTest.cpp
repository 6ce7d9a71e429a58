//===- ClustersTest.cpp - Our clusters against LLVM's ---------------------===//

#include "Plan/Clusters.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/CodeGen/FunctionLoweringInfo.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/CodeGen/SwitchLoweringUtils.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "gtest/gtest.h"
#include <map>
#include <random>

using namespace llvm;
using namespace perfectswitch;

namespace {
/// The destination of each key.
using Labels = std::map<int64_t, unsigned>;
/// The kind and the bounds of each cluster.
using Outline = std::vector<std::tuple<int, int64_t, int64_t>>;

struct Backend : SwitchCG::SwitchLowering {
  using SwitchLowering::SwitchLowering;
  void addSuccessorWithProb(MachineBasicBlock *From, MachineBasicBlock *To,
                            BranchProbability Probability) override {
    From->addSuccessor(To, Probability);
  }
};

/// MachineModuleInfo takes a subclass of TargetMachine in some versions.
struct AnyMachine {
  TargetMachine *TM;
  template <class T,
            class = std::enable_if_t<std::is_base_of_v<TargetMachine, T>>>
  operator const T *() const {
    return static_cast<const T *>(TM);
  }
};

class ClustersTest
    : public testing::TestWithParam<std::tuple<const char *, Goal>> {
protected:
  void SetUp() override {
    InitializeAllTargetInfos();
    InitializeAllTargets();
    InitializeAllTargetMCs();
    M.setTargetTriple(static_cast<std::decay_t<decltype(M.getTargetTriple())>>(
        std::get<0>(GetParam())));
    TM = Oracle.getMachine(M);
    if (!TM)
      GTEST_SKIP() << "this LLVM lacks the target";
    M.setDataLayout(TM->createDataLayout());
  }

  static Goal getGoal() { return std::get<1>(GetParam()); }

  SwitchInst &createSwitch() {
    Function *F =
        Function::Create(FunctionType::get(Type::getVoidTy(Ctx), false),
                         Function::ExternalLinkage, "f", M);
    if (getGoal() == Goal::Size)
      F->addFnAttr(Attribute::OptimizeForSize);
    IRBuilder<> Builder(BasicBlock::Create(Ctx, "", F));
    return *Builder.CreateSwitch(Builder.getInt64(0), Builder.GetInsertBlock());
  }

  Outline askLLVM(SwitchInst &SI, const Labels &Cases) {
    Function &F = *SI.getFunction();
    MachineModuleInfo MMI(AnyMachine{TM});
    FunctionLoweringInfo Info;
    Info.MF = &MMI.getOrCreateMachineFunction(F);
    Info.TLI = TM->getSubtargetImpl(F)->getTargetLowering();
    auto CreateBlock = [&] {
      BasicBlock *Source = BasicBlock::Create(Ctx, "", &F);
      IRBuilder<>(Source).CreateRetVoid();
      MachineBasicBlock *Block = Info.MF->CreateMachineBasicBlock(Source);
      Info.MF->push_back(Block);
      return Block;
    };
    std::map<unsigned, MachineBasicBlock *> Blocks;
    SwitchCG::CaseClusterVector Clusters;
    for (auto [Key, Destination] : Cases) {
      if (!Blocks[Destination])
        Blocks[Destination] = CreateBlock();
      ConstantInt *Value = ConstantInt::getSigned(Type::getInt64Ty(Ctx), Key);
      Clusters.push_back(SwitchCG::CaseCluster::range(
          Value, Value, Blocks[Destination], BranchProbability::getZero()));
    }

    Backend Lowering(Info);
    Lowering.init(*Info.TLI, *TM, M.getDataLayout());
    SwitchCG::sortAndRangeify(Clusters);
    Lowering.findJumpTables(Clusters, &SI, std::nullopt, CreateBlock(), nullptr,
                            nullptr);
    Lowering.findBitTestClusters(Clusters, &SI);
    // The blocks that the lowering made leak unless a function owns them.
    for (const SwitchCG::JumpTableBlock &Table : Lowering.JTCases)
      Info.MF->push_back(Table.second.MBB);
    for (const SwitchCG::BitTestBlock &Tests : Lowering.BitTestCases)
      for (const SwitchCG::BitTestCase &Test : Tests.Cases)
        Info.MF->push_back(Test.ThisBB);

    Outline Result;
    for (const SwitchCG::CaseCluster &C : Clusters)
      Result.emplace_back(C.Kind, C.Low->getSExtValue(),
                          C.High->getSExtValue());
    return Result;
  }

  Outline askOurs(const Function &F, const Labels &Cases) {
    std::vector<CaseRange> Ranges;
    for (auto [Key, Destination] : Cases)
      Ranges.push_back({Key, Key, Destination, {}});
    Ranges = joinRanges(std::move(Ranges));
    TargetTransformInfo TTI = TM->getTargetTransformInfo(F);
    Outline Result;
    for (const Cluster &C :
         findClusters(Ranges, Oracle.describe(F, TTI), getGoal()))
      Result.emplace_back(C.How, C.Ranges.front().Low, C.Ranges.back().High);
    return Result;
  }

  void expectAgreement(const Labels &Cases) {
    SwitchInst &SI = createSwitch();
    EXPECT_EQ(askOurs(*SI.getFunction(), Cases), askLLVM(SI, Cases));
  }

private:
  LLVMContext Ctx;
  Module M{"clusters", Ctx};
  TargetOracle Oracle;
  TargetMachine *TM = nullptr;
};
} // namespace

static Labels readKeySet(const MemoryBuffer &File) {
  Labels Cases;
  unsigned Width = 64;
  for (line_iterator Lines(File); !Lines.is_at_end(); ++Lines) {
    StringRef Line = *Lines;
    auto [KeyText, DestinationText] = Line.split('\t');
    uint64_t Key = 0;
    unsigned Destination = 0;
    if (Line.consume_front("# width: "))
      EXPECT_FALSE(Line.getAsInteger(10, Width));
    else if (!KeyText.getAsInteger(10, Key) &&
             !DestinationText.getAsInteger(10, Destination))
      Cases[SignExtend64(Key, Width)] = Destination;
  }
  return Cases;
}

TEST_P(ClustersTest, AgreeOnTheCorpus) {
  std::error_code EC;
  unsigned NumSets = 0;
  for (sys::fs::directory_iterator It(KEY_SETS_DIR, EC), End; It != End && !EC;
       It.increment(EC), ++NumSets) {
    SCOPED_TRACE(It->path());
    auto File = MemoryBuffer::getFile(It->path());
    ASSERT_TRUE(File);
    Labels Cases = readKeySet(**File);
    ASSERT_GE(Cases.size(), 8U);
    expectAgreement(Cases);
  }
  EXPECT_GE(NumSets, 50U);
}

TEST_P(ClustersTest, AgreeOnRandomSwitches) {
  std::mt19937_64 Random(1);
  for (unsigned Round = 0; Round != 500 && !HasFailure(); ++Round) {
    SCOPED_TRACE(Round);
    uint64_t Destinations = 1 + Random() % 8;
    uint64_t MaxGap = uint64_t(2) << Random() % 6;
    Labels Cases;
    int64_t Key = -100;
    for (uint64_t Left = 1 + Random() % 60; Left; --Left) {
      Key +=
          static_cast<int64_t>(1 + Random() % (Random() % 10 ? MaxGap : 1000));
      Cases[Key] = Random() % Destinations;
    }
    expectAgreement(Cases);
  }
}

TEST_P(ClustersTest, AgreeOnExtremeKeys) {
  expectAgreement({{INT64_MIN, 0},
                   {INT64_MIN + 1, 1},
                   {INT64_MIN + 2, 2},
                   {INT64_MIN + 3, 3},
                   {0, 0},
                   {INT64_MAX - 4, 0},
                   {INT64_MAX - 2, 0},
                   {INT64_MAX, 0}});
}

INSTANTIATE_TEST_SUITE_P(
    Targets, ClustersTest,
    testing::Combine(testing::Values("x86_64-linux-gnu", "i686-linux-gnu",
                                     "aarch64-linux-gnu"),
                     testing::Values(Goal::Speed, Goal::Size)));
