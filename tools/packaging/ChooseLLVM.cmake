# Finds the LLVM to build the plugin for. With none, the generator is built alone.

if(LLVM_DIR AND NOT EXISTS "${LLVM_DIR}/LLVMConfig.cmake")
  message(FATAL_ERROR "LLVM_DIR is '${LLVM_DIR}', which has no "
    "LLVMConfig.cmake. On Debian it is /usr/lib/llvm-22/lib/cmake/llvm.")
endif()
set(requested_llvm "${LLVM_DIR}")

# Debian keeps several versions side by side, and its default may be too old.
# The compiler's own comes first: that is where the plugin will be loaded.
set(llvm_majors "")
foreach(language IN ITEMS CXX C)
  if(CMAKE_${language}_COMPILER_ID STREQUAL "Clang"
     AND CMAKE_${language}_COMPILER_VERSION VERSION_GREATER_EQUAL 19)
    string(REGEX MATCH "^[0-9]+" major "${CMAKE_${language}_COMPILER_VERSION}")
    list(APPEND llvm_majors ${major})
  endif()
endforeach()
list(APPEND llvm_majors 22 21 20 19)
list(TRANSFORM llvm_majors PREPEND /usr/lib/llvm- OUTPUT_VARIABLE llvm_hints)
find_package(LLVM CONFIG QUIET HINTS ${llvm_hints})

if(LLVM_FOUND AND LLVM_VERSION_MAJOR LESS 19)
  if(requested_llvm)
    message(FATAL_ERROR "The plugin needs LLVM 19 or later, but LLVM_DIR "
      "names ${LLVM_PACKAGE_VERSION}.")
  endif()
  set(LLVM_FOUND FALSE)
  unset(LLVM_DIR CACHE)
endif()

if(LLVM_FOUND)
  message(STATUS "Building the plugin for LLVM ${LLVM_PACKAGE_VERSION}")
else()
  message(STATUS "Found no LLVM 19 or later: building only the generator")
endif()
