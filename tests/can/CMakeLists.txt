add_executable(can_probe probe.c)
target_link_libraries(can_probe PRIVATE daemon)
set_target_properties(can_probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

trackrod_pytest(can.frames ${CMAKE_CURRENT_SOURCE_DIR}/test_can_frames.py)
trackrod_pytest(can.files ${CMAKE_CURRENT_SOURCE_DIR}/test_can_files.py)
