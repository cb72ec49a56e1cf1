# Debian's Python comes first, as that is the one that sees Debian's python3-* packages.
find_program(PYTHON python3 HINTS /usr/bin REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
add_compile_options(-Wall)

# Runs a file of pytest tests against this build's programs. Exit status 77 means all were skipped.
function(trackrod_pytest name file)
  add_test(NAME ${name} COMMAND ${PYTHON} -B -m pytest -q -rs -p no:cacheprovider ${file}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77 ${ARGN}
    ENVIRONMENT "TRACKROD_BUILD=${PROJECT_BINARY_DIR};TRACKROD_SANITIZE=${TRACKROD_SANITIZE}")
  set_property(TEST ${name} APPEND PROPERTY
    ENVIRONMENT TSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/tsan.supp)
endfunction()

add_library(test_support STATIC unit/support.c unit/virtual_driver.c unit/virtual_rig.c
  unit/pipe_rig.c)
target_link_libraries(test_support PUBLIC daemon PkgConfig::cmocka)

# Link-time optimisation takes seconds, so the unit tests share one object that has been through it.
# Without -fPIE, GCC takes every function for replaceable and leaves the step unflattened.
if(CMAKE_INTERPROCEDURAL_OPTIMIZATION AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  get_property(libraries GLOBAL PROPERTY TRACKROD_LIBRARIES)
  list(APPEND libraries test_support)
  list(TRANSFORM libraries REPLACE .+ $<TARGET_FILE:\\0> OUTPUT_VARIABLE archives)
  add_custom_command(OUTPUT optimised.o DEPENDS ${libraries} VERBATIM
    COMMAND ${CMAKE_C_COMPILER} -r -O3 -fPIE -flto=auto -flinker-output=nolto-rel -o optimised.o
      -Wl,--whole-archive ${archives} -Wl,--no-whole-archive)
  add_library(optimised STATIC optimised.o)
  set_target_properties(optimised PROPERTIES LINKER_LANGUAGE C)
  set(optimised optimised)
endif()

file(GLOB unit_tests CONFIGURE_DEPENDS unit/test_*.c)
foreach(source ${unit_tests})
  get_filename_component(name ${source} NAME_WE)
  string(REPLACE test_ unit. test ${name})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${optimised} test_support)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${test} COMMAND ${name})
  set_tests_properties(${test} PROPERTIES ENVIRONMENT XDG_CONFIG_HOME=/nonexistent)
endforeach()
set_tests_properties(unit.handover unit.ports unit.recording PROPERTIES LABELS threaded)

file(GLOB python_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  system/test_*.py validation/test_*.py foxglove/test_*.py)
foreach(source ${python_tests})
  string(REGEX REPLACE "/test_(.*)[.]py" ".\\1" test ${source})
  if(test MATCHES "^system.live")
    trackrod_pytest(${test} ${source} LABELS threaded)
  else()
    trackrod_pytest(${test} ${source})
  endif()
endforeach()

add_library(probe_plugin MODULE system/probe_plugin.c)
target_include_directories(probe_plugin PRIVATE ${PROJECT_SOURCE_DIR}/sim/types)

# An unoptimised trackrod, which must give the same bits. Only the simulation is compiled again.
get_target_property(sim_sources sim SOURCES)
add_executable(trackrod-debug ${PROJECT_SOURCE_DIR}/daemon/main.c ${sim_sources})
target_link_libraries(trackrod-debug PRIVATE daemon)
target_compile_options(trackrod-debug PRIVATE -O0 -UNDEBUG)
set_target_properties(trackrod-debug PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
# clang-tidy reads a file once for each command that compiles it.
set_target_properties(trackrod-debug PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

if(NOT TRACKROD_SANITIZE)
  add_library(allocation_spy MODULE system/allocation_spy.c)
  add_subdirectory(bench)
endif()
add_subdirectory(can)
trackrod_pytest(telemetry.formats telemetry/test_formats.py)
trackrod_pytest(telemetry.feeds telemetry/test_feeds.py LABELS threaded)
add_subdirectory(client)
add_subdirectory(guest)
trackrod_pytest(install.usage install/test_usage.py)
add_subdirectory(fuzz)
