cmake_minimum_required(VERSION 4.4)
project(App C CXX)

if(CHECKOUT)
  include(FetchContent)
  FetchContent_Declare(PerfectSwitch SOURCE_DIR "${CHECKOUT}")
  FetchContent_MakeAvailable(PerfectSwitch)
else()
  find_package(PerfectSwitch 0.1 REQUIRED)
endif()

add_executable(library library.cpp)
target_link_libraries(library PRIVATE PerfectSwitch::PerfectHash)

add_executable(generated generated.c)
perfect_hash_header(generated KEYS ports.txt NAME port_index
  OPTIONS --method chm)

if(NOT GENERATOR_ONLY)
  add_subdirectory(pixels)
endif()
