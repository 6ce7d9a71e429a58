add_unit_test(PerfectHashTests
  PropertyTest.cpp
  StringFunctionTest.cpp)
target_link_libraries(PerfectHashTests PRIVATE PerfectHash)
