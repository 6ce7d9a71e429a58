# All of the command but its arguments and files; the tests link it too.
add_library(PerfectHashTool STATIC EXCLUDE_FROM_ALL
  Columns.cpp
  Fields.cpp
  Generator.cpp
  Gperf.cpp
  Headings.cpp
  Integers.cpp
  KeyFile.cpp)
target_include_directories(PerfectHashTool PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(PerfectHashTool PUBLIC PerfectHash)

find_package(CLI11 2 CONFIG QUIET)
if(NOT CLI11_FOUND)
  message(STATUS "CLI11 was not found (Debian: libcli11-dev): "
                 "the perfect-hash command will not be built")
  return()
endif()

find_package(Threads REQUIRED)
add_executable(perfect-hash
  Files.cpp
  Main.cpp
  Progress.cpp)
# ASan brings its own operator new.
if(NOT PERFECT_SWITCH_SANITIZE)
  target_sources(perfect-hash PRIVATE HugePages.cpp)
endif()
target_compile_definitions(perfect-hash PRIVATE
  PERFECT_HASH_VERSION="${PROJECT_VERSION}")
target_link_libraries(perfect-hash PRIVATE
  PerfectHashTool CLI11::CLI11 Threads::Threads)
