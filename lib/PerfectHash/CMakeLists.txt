add_library(PerfectHash STATIC
  Bins.cpp
  CSource.cpp
  Chm.cpp
  CompactStrings.cpp
  Displacer.cpp
  Function.cpp
  IntervalTrie.cpp
  Jenkins.cpp
  JenkinsStable.cpp
  KeyIndex.cpp
  Method.cpp
  Packed.cpp
  PrefixFunction.cpp
  PrefixGroups.cpp
  PrefixReader.cpp
  Program.cpp
  Reversible.cpp
  Runs.cpp
  Search.cpp
  Simple.cpp
  StringDigest.cpp
  StringFunction.cpp
  StringHash.cpp
  StringReader.cpp
  StringSource.cpp
  Table.cpp
  TextList.cpp
  Trie.cpp)
add_library(PerfectSwitch::PerfectHash ALIAS PerfectHash)
target_compile_features(PerfectHash PUBLIC cxx_std_17)
target_include_directories(PerfectHash PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
