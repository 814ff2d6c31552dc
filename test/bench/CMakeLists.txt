add_executable(bench-planning planning.cpp)
target_link_libraries(bench-planning PRIVATE syclect-plan)
