# Defines PerfectSwitch::Enable, which loads the plugin into the compiler of the
# targets that link it, and into their linker under LTO.
include_guard(GLOBAL)
cmake_policy(VERSION 3.20)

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
# digest goes on the command lines, where Ninja, Make, ccache and the ThinLTO
# cache all notice a change.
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
    "$<${has_options}:-mllvm=${options}>")
  set(link -fuse-ld=lld "-Wl,--load-pass-plugin=${plugin}"
    "-Wl,-mllvm=-load=${plugin}" "-Wl,-mllvm=${key}"
    "$<${has_options}:-Wl,-mllvm=${options}>")
  list(TRANSFORM compile REPLACE ".+" "$<$<COMPILE_LANGUAGE:C,CXX>:\\0>")
  list(TRANSFORM link REPLACE ".+"
    "$<$<BOOL:$<TARGET_PROPERTY:_PERFECT_SWITCH_LTO>>:\\0>")

  add_library(PerfectSwitch::Enable INTERFACE IMPORTED GLOBAL)
  set_target_properties(PerfectSwitch::Enable PROPERTIES
    INTERFACE_COMPILE_OPTIONS "${compile}"
    INTERFACE_INCLUDE_DIRECTORIES "${include_dir}"
    INTERFACE_LINK_OPTIONS "${link}"
    _PERFECT_SWITCH_MAJORS "${majors}")
  # Who links the target, and how, is known only once the project is complete.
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
    _perfect_switch_detect_lto(${target} "${directory}")
    _perfect_switch_check_compilers(${target} "${directory}")
  endforeach()

  get_directory_property(children DIRECTORY "${directory}" SUBDIRECTORIES)
  foreach(child IN LISTS children)
    _perfect_switch_visit("${child}")
  endforeach()
endfunction()

# Only lld can load the plugin. A target that asks for another linker keeps it,
# and gets what the compile step rewrote.
function(_perfect_switch_detect_lto target directory)
  string(TOUPPER "${CMAKE_BUILD_TYPE};${CMAKE_CONFIGURATION_TYPES}" configs)
  list(TRANSFORM configs PREPEND _)
  get_property(flags TARGET ${target} PROPERTY LINK_OPTIONS)
  foreach(suffix IN ITEMS "" ${configs})
    get_target_property(ipo ${target} INTERPROCEDURAL_OPTIMIZATION${suffix})
    if(ipo)
      list(APPEND flags -flto)
    endif()
    foreach(name IN ITEMS C CXX EXE_LINKER SHARED_LINKER MODULE_LINKER)
      get_directory_property(more DIRECTORY "${directory}"
        DEFINITION CMAKE_${name}_FLAGS${suffix})
      list(APPEND flags "${more}")
    endforeach()
    get_property(more TARGET ${target} PROPERTY LINK_FLAGS${suffix})
    list(APPEND flags "${more}")
  endforeach()
  get_property(linker TARGET ${target} PROPERTY LINKER_TYPE)
  if(flags MATCHES "-flto" AND "${linker}" MATCHES "^(LLD)?$"
     AND NOT flags MATCHES "(-fuse-ld|--ld-path)=[^ ;]*(bfd|gold|mold)")
    set_property(TARGET ${target} PROPERTY _PERFECT_SWITCH_LTO ON)
  endif()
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

# Whether the target is compiled with the plugin, through any chain of links.
function(_perfect_switch_is_enabled result target)
  get_property(pending TARGET ${target} PROPERTY LINK_LIBRARIES)
  set(seen "")
  while(NOT pending STREQUAL "" AND DEFINED pending)
    list(POP_FRONT pending library)
    if(TARGET "${library}" AND NOT library IN_LIST seen)
      list(APPEND seen ${library})
      get_property(more TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
      list(APPEND pending ${more})
    endif()
  endwhile()
  list(FILTER seen INCLUDE REGEX "^PerfectSwitch::Enable$")
  set(${result} "${seen}" PARENT_SCOPE)
endfunction()

function(_perfect_switch_check_compilers target directory)
  _perfect_switch_is_enabled(enabled ${target})
  if(NOT enabled)
    return()
  endif()
  get_property(majors TARGET PerfectSwitch::Enable
    PROPERTY _PERFECT_SWITCH_MAJORS)
  if(NOT majors)
    message(FATAL_ERROR "Target '${target}' links PerfectSwitch::Enable, but "
      "PerfectSwitch was built without LLVM and has no plugin.")
  endif()

  get_property(sources TARGET ${target} PROPERTY SOURCES)
  foreach(language IN ITEMS C CXX)
    get_directory_property(extensions DIRECTORY "${directory}"
      DEFINITION CMAKE_${language}_SOURCE_FILE_EXTENSIONS)
    string(REPLACE "+" "[+]" extensions "${extensions}")
    string(REPLACE ";" "|" extensions "${extensions}")
    _perfect_switch_clang_major(major "${directory}" ${language})
    if(extensions AND sources MATCHES "[.](${extensions})(;|$)"
       AND NOT major IN_LIST majors)
      get_directory_property(compiler DIRECTORY "${directory}"
        DEFINITION CMAKE_${language}_COMPILER)
      list(JOIN majors " or " wanted)
      message(FATAL_ERROR "Target '${target}' links PerfectSwitch::Enable, "
        "whose plugin needs clang ${wanted}, but its compiler is ${compiler}. "
        "Configure a new build tree with CMAKE_${language}_COMPILER set to "
        "that clang.")
    endif()
  endforeach()
endfunction()
