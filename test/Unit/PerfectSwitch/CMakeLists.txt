add_unit_test(PerfectSwitchTests
  ClustersTest.cpp
  ConstantMemoryTest.cpp
  DiagramTest.cpp
  ImportedBodiesTest.cpp
  LibraryCallsTest.cpp
  OptionsTest.cpp
  RowEncoderTest.cpp)
# LLVM's include folder may hold libc++abi's cxxabi.h, which clashes with
# libstdc++.
target_compile_definitions(PerfectSwitchTests PRIVATE
  GTEST_HAS_CXXABI_H_=0
  KEY_SETS_DIR="${PROJECT_SOURCE_DIR}/tools/bench/corpus/keysets")
target_link_libraries(PerfectSwitchTests PRIVATE PerfectSwitchPass LLVM)
