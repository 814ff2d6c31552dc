# The package as a wheel would hold it. cmake/rebuild tests the real wheel.
add_custom_target(python-package ALL
  COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --component python
    --prefix ${PROJECT_BINARY_DIR}/python > /dev/null)
add_dependencies(python-package syclect-tool)
