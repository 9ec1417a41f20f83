add_library(fx_geo STATIC cities.c data.c earth.c framing.c geojson.c land.c projection.c region.c
                          sphere.c trace.c)
set(data ${CMAKE_CURRENT_SOURCE_DIR}/data)
set_source_files_properties(data.c PROPERTIES COMPILE_DEFINITIONS FX_GEO_DATA="${data}"
                            OBJECT_DEPENDS "${data}/cities.txt;${data}/land.bin")
target_link_libraries(fx_geo PUBLIC fx_base PRIVATE PkgConfig::jansson)
