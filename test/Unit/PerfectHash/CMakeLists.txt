add_unit_test(PerfectHashTests
  HazardTest.cpp
  IntervalTrieTest.cpp
  KeyFileTest.cpp
  PrefixFunctionTest.cpp
  ProgramTest.cpp
  PropertyTest.cpp
  SearchTest.cpp
  StringFunctionTest.cpp
  StringReaderTest.cpp)
target_link_libraries(PerfectHashTests PRIVATE PerfectHashTool)
