add_library(harnesses STATIC fuzz.c tir.c crg.c dbc.c mcap.c csv.c yaml.c control.c template.c)
target_link_libraries(harnesses PUBLIC ${optimised} test_support)

add_executable(fuzz_replay replay.c)
target_link_libraries(fuzz_replay PRIVATE harnesses)
trackrod_pytest(fuzz.harnesses ${CMAKE_CURRENT_SOURCE_DIR}/test_harnesses.py)

# Only `./dev fuzz` builds it, with Clang; but every build tells clang-tidy of it.
add_executable(fuzzer EXCLUDE_FROM_ALL libfuzzer.c)
target_link_libraries(fuzzer PRIVATE harnesses)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer
  LINKER:--wrap=file_read,--wrap=crg_stream_open,--wrap=file_write)
if(TRACKROD_SANITIZE MATCHES fuzzer)
  # Tracing the physics' comparisons would take half of the time, and lead nowhere.
  target_compile_options(sim PRIVATE -fno-sanitize-coverage=trace-cmp)
endif()
set_target_properties(fuzz_replay fuzzer PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
