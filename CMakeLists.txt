cmake_minimum_required(VERSION 4.4)
project(PerfectSwitch VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Compiles sparse switches to perfect hashes")

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU"
   AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "PerfectSwitch needs GCC 16 or later, or clang, but "
    "${CMAKE_CXX_COMPILER} is GCC ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

include(GNUInstallDirs)

option(PERFECT_SWITCH_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(PERFECT_SWITCH_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(PERFECT_SWITCH_SANITIZE "Build with ASan and UBSan; needs clang" OFF)
option(PERFECT_SWITCH_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# LLVM's own standard, so that the pass could move into its tree.
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

add_compile_options(-Wall -Wextra)
if(PERFECT_SWITCH_WERROR)
  set(CMAKE_COMPILE_WARNING_AS_ERROR ON)
endif()

if(PERFECT_SWITCH_SANITIZE)
  # LLVM's programs have no sanitizer runtime, so the plugin needs a shared one.
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}"
    -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
    OUTPUT_VARIABLE sanitizer_runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
  cmake_path(GET sanitizer_runtime PARENT_PATH CMAKE_BUILD_RPATH)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined -shared-libsan)
endif()

include(tools/packaging/ChooseLLVM.cmake)

add_subdirectory(lib/PerfectHash)
add_subdirectory(tools/perfect-hash)
if(LLVM_FOUND)
  add_subdirectory(lib/PerfectSwitch)
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
  include(tools/packaging/Subproject.cmake)
endif()
if(PERFECT_SWITCH_INSTALL)
  add_subdirectory(tools/packaging)
endif()
if(PERFECT_SWITCH_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
  add_subdirectory(tools/bench)
endif()
