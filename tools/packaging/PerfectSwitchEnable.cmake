# Defines PerfectSwitch::Enable, which loads the plugin into the compiler of the
# targets that link it, and into their linker under LTO.
include_guard(GLOBAL)
cmake_policy(VERSION 4.4)
include("${CMAKE_CURRENT_LIST_DIR}/PerfectSwitchLink.cmake")

# Gives a generator expression that stops CMake with the message, if a build
# ever uses it. CMake has none for that, but it quotes one that it cannot read.
function(_perfect_switch_refusal result)
  string(CONCAT message ${ARGN})
  set(${result} "$<${message}>" PARENT_SCOPE)
endfunction()

# Defines the target for the installed plugin that suits the compiler.
function(_perfect_switch_import lib_dir include_dir)
  file(GLOB installed RELATIVE "${lib_dir}" "${lib_dir}/PerfectSwitch-*.so")
  string(REGEX MATCHALL "[0-9]+" majors "${installed}")
  set(major "${majors}")
  set(plugin "")
  foreach(language IN ITEMS C CXX)
    _perfect_switch_clang_major(found . ${language})
    if(found IN_LIST majors)
      set(major ${found})
      set(plugin "${lib_dir}/PerfectSwitch-${major}.so")
    endif()
  endforeach()
  _perfect_switch_define("${plugin}" "${major}" "${include_dir}" ${plugin})
endfunction()

# The arguments after the named ones are files that determine the plugin. Their
# digest goes on the command lines, where Ninja, Make, the compiler caches and
# the ThinLTO cache all notice a change.
function(_perfect_switch_define plugin majors include_dir)
  if(TARGET PerfectSwitch::Enable)
    return()
  endif()
  set(digests "")
  foreach(file IN LISTS ARGN)
    file(SHA1 "${file}" digest)
    string(APPEND digests ${digest})
  endforeach()
  string(SHA1 digest "${digests}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})

  set(key "-perfect-switch-cache-key=${digest}")
  set(options "$<TARGET_PROPERTY:PERFECT_SWITCH_OPTIONS>")
  set(has_options "$<BOOL:${options}>")
  set(options "-perfect-switch-options=$<JOIN:${options},\\$<SEMICOLON>>")
  set(compile "-fplugin=${plugin}" "-fpass-plugin=${plugin}" "-mllvm=${key}"
    "$<${has_options}:-mllvm=${options}>"
    "$<GENEX_EVAL:$<TARGET_PROPERTY:_PERFECT_SWITCH_REFUSALS>>")
  set(link -fuse-ld=lld "-Wl,--load-pass-plugin=${plugin}"
    "-Wl,-mllvm=-load=${plugin}" "-Wl,-mllvm=${key}"
    "$<${has_options}:-Wl,-mllvm=${options}>")
  _perfect_switch_link_condition(loads_plugin)
  list(TRANSFORM compile REPLACE ".+" "$<$<COMPILE_LANGUAGE:C,CXX>:\\0>")
  list(TRANSFORM link REPLACE ".+" "$<${loads_plugin}:\\0>")

  add_library(PerfectSwitch::Enable INTERFACE IMPORTED GLOBAL)
  set_target_properties(PerfectSwitch::Enable PROPERTIES
    INTERFACE_COMPILE_OPTIONS "${compile}"
    INTERFACE_INCLUDE_DIRECTORIES "${include_dir}"
    INTERFACE_LINK_OPTIONS "${link}"
    _PERFECT_SWITCH_MAJORS "${majors}")
  # How each target is compiled and linked is known once the project is complete.
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}"
    CALL _perfect_switch_visit "${CMAKE_SOURCE_DIR}")
endfunction()

function(_perfect_switch_visit directory)
  get_directory_property(targets DIRECTORY "${directory}" BUILDSYSTEM_TARGETS)
  get_directory_property(options DIRECTORY "${directory}"
    DEFINITION PERFECT_SWITCH_OPTIONS)
  foreach(target IN LISTS targets)
    get_property(has_own TARGET ${target} PROPERTY PERFECT_SWITCH_OPTIONS SET)
    if(NOT has_own)
      set_property(TARGET ${target} PROPERTY PERFECT_SWITCH_OPTIONS ${options})
    endif()
    _perfect_switch_note_wrong_compilers(${target} "${directory}")
    _perfect_switch_note_link_flags(${target} "${directory}")
    _perfect_switch_keep_private(${target})
  endforeach()

  get_directory_property(children DIRECTORY "${directory}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _perfect_switch_visit("${child}")
  endforeach()
endfunction()

function(_perfect_switch_clang_major result directory language)
  foreach(part IN ITEMS ID VERSION)
    get_directory_property(${part} DIRECTORY "${directory}"
      DEFINITION CMAKE_${language}_COMPILER_${part})
  endforeach()
  set(major none)
  if(ID STREQUAL "Clang")
    string(REGEX MATCH "^[0-9]+" major "${VERSION}")
  endif()
  set(${result} ${major} PARENT_SCOPE)
endfunction()

# Links and sources may depend on generator expressions, so only CMake knows
# what is compiled with the plugin. It meets these refusals in just those cases.
function(_perfect_switch_note_wrong_compilers target directory)
  get_property(majors TARGET PerfectSwitch::Enable
    PROPERTY _PERFECT_SWITCH_MAJORS)
  list(JOIN majors " or " wanted)
  foreach(language IN ITEMS C CXX)
    _perfect_switch_clang_major(major "${directory}" ${language})
    get_directory_property(compiler DIRECTORY "${directory}"
      DEFINITION CMAKE_${language}_COMPILER)
    if(major IN_LIST majors)
      continue()
    elseif(majors)
      string(CONCAT reason "whose plugin needs clang ${wanted}, but its "
        "compiler is ${compiler}. Configure a new build tree with "
        "CMAKE_${language}_COMPILER set to that clang.")
    else()
      set(reason "but PerfectSwitch was built without LLVM and has no plugin.")
    endif()
    _perfect_switch_refusal(refusal
      "Target '${target}' links PerfectSwitch::Enable, ${reason}")
    set_property(TARGET ${target} APPEND PROPERTY _PERFECT_SWITCH_REFUSALS
      "$<$<COMPILE_LANGUAGE:${language}>:${refusal}>")
  endforeach()
endfunction()

# CMake passes a static library's private links on to whatever links it. That
# helps under LTO, but an exported library must be usable without this package.
function(_perfect_switch_keep_private target)
  get_property(before TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
  string(REGEX REPLACE
    "([$]<LINK_ONLY:([^;]*(>:|,|BUILD_INTERFACE:))?)(PerfectSwitch::Enable)([>,])"
    "\\1$<BUILD_INTERFACE:$<TARGET_NAME_IF_EXISTS:\\4>>\\5" after "${before}")
  if(NOT after STREQUAL "${before}")
    set_property(TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES "${after}")
  endif()
endfunction()
