# The pass without its plugin entry point, for tests and for compilers that
# embed it.
add_library(PerfectSwitchPass STATIC
  Directive.cpp
  Explore/ConstantMemory.cpp
  Explore/ImportedBodies.cpp
  Instrumentation.cpp
  LibraryCalls.cpp
  Options.cpp
  Pass.cpp
  Pipeline.cpp
  Plan/ArmCost.cpp
  Plan/Candidates.cpp
  Plan/Clusters.cpp
  Plan/Goal.cpp
  Plan/Legality.cpp
  Plan/Lookup.cpp
  Plan/LookupBuilder.cpp
  Plan/Lowering.cpp
  Plan/Planner.cpp
  Plan/Price.cpp
  Plan/ProgramCost.cpp
  Plan/RowEncoder.cpp
  Plan/SearchCache.cpp
  Recognize/Arm.cpp
  Recognize/Edges.cpp
  Recognize/Lengths.cpp
  Recognize/Shape.cpp
  Recognize/Storage.cpp
  Recognize/SwitchModel.cpp
  Remarks.cpp
  Rewrite/ActionEmitter.cpp
  Rewrite/DeadArms.cpp
  Rewrite/ProgramEmitter.cpp
  Rewrite/Rewriter.cpp
  Rewrite/TablePool.cpp
  Strings/ChainPlan.cpp
  Strings/ChainPrice.cpp
  Strings/ChainRewriter.cpp
  Strings/Comparisons.cpp
  Strings/Explorer.cpp
  Strings/Interpreter.cpp
  Strings/Knowledge.cpp
  Strings/Liveness.cpp
  Strings/Outcomes.cpp
  Strings/PathValues.cpp
  Strings/Region.cpp
  Strings/StringChains.cpp
  Strings/Term.cpp
  Target.cpp)
target_include_directories(PerfectSwitchPass PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_include_directories(PerfectSwitchPass SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
# rustc's LLVM has no RTTI.
target_compile_options(PerfectSwitchPass PUBLIC -fno-rtti)
# GCC is wrong about LLVM's containers and idioms, so LLVM turns these off too.
target_compile_options(PerfectSwitchPass PUBLIC
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-Wno-redundant-move>")
# A fused multiply-add could tip a price differently from one build to another.
target_compile_options(PerfectSwitchPass PRIVATE
  -fno-exceptions -ffp-contract=off -fvisibility-inlines-hidden)
target_link_libraries(PerfectSwitchPass PUBLIC PerfectHash)

# Links no LLVM: the host supplies it, and a second copy would clash.
add_library(PerfectSwitch MODULE Plugin.cpp)
set_target_properties(PerfectSwitch PROPERTIES
  PREFIX "" OUTPUT_NAME "PerfectSwitch-${LLVM_VERSION_MAJOR}")
target_compile_definitions(PerfectSwitch PRIVATE
  PERFECT_SWITCH_VERSION="${PROJECT_VERSION}")
target_link_libraries(PerfectSwitch PRIVATE PerfectSwitchPass ${CMAKE_DL_LIBS})
# Exporting only the entry point makes the plugin quicker to load.
target_link_options(PerfectSwitch PRIVATE LINKER:--exclude-libs,ALL)
