# add_driver_part(<name> <source>...) builds lib<name>.so in this folder.
function(add_driver_part name)
  add_library(${name} MODULE ${ARGN})
  set_target_properties(${name} PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_include_directories(${name} SYSTEM PRIVATE
    ${SYCLECT_OPENCL_INCLUDE_DIR} ${SYCLECT_LEVEL_ZERO_INCLUDE_DIR})
  syclect_link_private_cxx_runtime(${name})
endfunction()

# A mock that runs kernels needs the one that describes devices, so dlsym finds
# there whatever it does not define itself.
function(add_compute_mock backend source)
  add_driver_part(compute_${backend} ${source})
  target_link_libraries(compute_${backend} PRIVATE
    mock-description mock-emulator)
  add_dependencies(compute_${backend} mock_${backend})
  target_link_options(compute_${backend} PRIVATE
    LINKER:--push-state,--no-as-needed,$<TARGET_FILE:mock_${backend}>,--pop-state)
endfunction()

add_compute_mock(level_zero Inputs/LevelZero.cpp)
add_compute_mock(cuda Inputs/Cuda.cpp)
add_driver_part(no_spirv_layer Inputs/NoSpirvLayer.cpp)

# It lies in bin/, from where it finds the helpers.
add_executable(measure-speed Inputs/MeasureSpeed.cpp)
target_link_libraries(measure-speed PRIVATE syclect-probe syclect-program)
