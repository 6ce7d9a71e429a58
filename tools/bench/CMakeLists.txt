# The programs that the suites time with. Each suite builds those it needs.
function(add_benchmark name)
  add_executable(${name} EXCLUDE_FROM_ALL ${ARGN})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/tools/bench")
  target_link_libraries(${name} PRIVATE ${CMAKE_DL_LIBS})
endfunction()

add_benchmark(bench-race switches/Race.cpp switches/Streams.cpp)
add_benchmark(bench-strings strings/Race.cpp)
add_dependencies(check bench-race bench-strings)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  add_benchmark(bench-calibrate switches/Calibrate.cpp)
endif()

find_library(PERFECT_SWITCH_CMPH cmph DOC "The generator benchmark's peer")
if(PERFECT_SWITCH_CMPH)
  add_benchmark(bench-generator generator/Generator.cpp)
  target_link_libraries(bench-generator PRIVATE PerfectHash ${PERFECT_SWITCH_CMPH})
endif()
