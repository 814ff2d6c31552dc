cmake_minimum_required(VERSION 3.25)
project(App LANGUAGES CXX)

if(SYCLECT_URL)
  include(FetchContent)
  FetchContent_Declare(Syclect GIT_REPOSITORY ${SYCLECT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(Syclect)
else()
  find_package(Syclect 0.1 REQUIRED)
endif()

# The executable gets the runtime through the library.
add_library(work STATIC work.cpp)
syclect_enable(work REQUIRE atomic64 "memory>=1GiB" PREFER "gpu|cpu" OPTIONS error=all)
add_executable(app main.cpp)
target_link_libraries(app work)
target_link_options(app PRIVATE LINKER:--as-needed)
install(TARGETS app)
