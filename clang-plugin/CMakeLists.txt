# The plugin and the tool behind "syclect check".
