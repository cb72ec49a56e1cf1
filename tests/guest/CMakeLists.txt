add_executable(virtual_wheel wheel/main.c wheel/motor.c wheel/node.c wheel/rim.c)
target_link_libraries(virtual_wheel PRIVATE m)
set_target_properties(virtual_wheel PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# Sanitized programs are too slow to keep real time on an emulated processor.
if(NOT TRACKROD_SANITIZE)
  set(boots ${CMAKE_CURRENT_SOURCE_DIR}/test_kernel.py)
  trackrod_pytest(guest.rigs ${boots}::test_without_systemd_or_udev LABELS guest COST 100)
  trackrod_pytest(guest.kernel ${boots}::test_with_systemd LABELS guest COST 100)
  trackrod_pytest(guest.can ${CMAKE_CURRENT_SOURCE_DIR}/test_can.py LABELS guest COST 50)
  # Both install, and so write the same file in the build folder.
  trackrod_pytest(guest.install ${CMAKE_CURRENT_SOURCE_DIR}/test_install.py LABELS guest)
  set_tests_properties(guest.kernel guest.install PROPERTIES RESOURCE_LOCK install)
endif()
