file(GLOB sources CONFIGURE_DEPENDS *.cpp)
syclect_add_library(model ${sources})
