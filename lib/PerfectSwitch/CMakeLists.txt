# The pass without its plugin entry point, for tests and for compilers that
# embed it.
add_library(PerfectSwitchPass STATIC
  Describe/Partition.cpp
  Directive.cpp
  Drive/Judge.cpp
  Drive/Obstacles.cpp
  Drive/RefusalLog.cpp
  Drive/Remarks.cpp
  Drive/Searches.cpp
  Drive/Switches.cpp
  Explore/Branches.cpp
  Explore/Buckets.cpp
  Explore/Conditions.cpp
  Explore/ConstantMemory.cpp
  Explore/Constants.cpp
  Explore/Diagram.cpp
  Explore/Drafter.cpp
  Explore/Effort.cpp
  Explore/Evaluator.cpp
  Explore/Exits.cpp
  Explore/Guesses.cpp
  Explore/ImportedBodies.cpp
  Explore/Intervals.cpp
  Explore/KeyBits.cpp
  Explore/Library.cpp
  Explore/Liveness.cpp
  Explore/Machine.cpp
  Explore/ModuleFacts.cpp
  Explore/Prelude.cpp
  Explore/Reads.cpp
  Explore/Routines.cpp
  Explore/Scan.cpp
  Explore/Search.cpp
  Explore/Seeds.cpp
  Explore/StringReads.cpp
  Explore/Strings.cpp
  Explore/Tables.cpp
  Explore/Term.cpp
  Explore/TestedRows.cpp
  Explore/Turns.cpp
  Explore/Vectors.cpp
  Explore/Words.cpp
  Instrumentation.cpp
  LibraryCalls.cpp
  Options.cpp
  Pass.cpp
  Pipeline.cpp
  Plan/ArmCost.cpp
  Plan/Candidates.cpp
  Plan/Clusters.cpp
  Plan/Feedback.cpp
  Plan/Finder.cpp
  Plan/Goal.cpp
  Plan/Legality.cpp
  Plan/Lookup.cpp
  Plan/LookupBuilder.cpp
  Plan/Lowering.cpp
  Plan/Measuring.cpp
  Plan/Plan.cpp
  Plan/Planner.cpp
  Plan/Price.cpp
  Plan/ProgramCost.cpp
  Plan/RowEncoder.cpp
  Plan/SearchCache.cpp
  Plan/SourceCost.cpp
  Recognize/Arm.cpp
  Recognize/Edges.cpp
  Recognize/Lengths.cpp
  Recognize/Shape.cpp
  Recognize/Storage.cpp
  Recognize/SwitchModel.cpp
  Rewrite/ActionEmitter.cpp
  Rewrite/DeadArms.cpp
  Rewrite/Indexer.cpp
  Rewrite/KeyEmitter.cpp
  Rewrite/NulSearch.cpp
  Rewrite/Outliner.cpp
  Rewrite/ProgramEmitter.cpp
  Rewrite/Rewriter.cpp
  Rewrite/TablePool.cpp
  Rewrite/WordFollower.cpp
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
