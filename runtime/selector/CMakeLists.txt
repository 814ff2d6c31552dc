file(GLOB sources CONFIGURE_DEPENDS *.cpp)
syclect_add_library(selector ${sources} LINK syclect-model)
