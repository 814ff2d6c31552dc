syclect_add_library(model
  Answers.cpp Descriptors.cpp Device.cpp DeviceInfo.cpp Effects.cpp
  EveryPath.cpp Format.cpp LinkedOutline.cpp MachineFile.cpp Need.cpp
  Outline.cpp Record.cpp Text.cpp)
