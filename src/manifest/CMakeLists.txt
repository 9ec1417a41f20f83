add_library(fx_manifest STATIC compare.c fingerprint.c heading.c reader.c recipe.c writer.c)
target_link_libraries(fx_manifest PUBLIC fx_output fx_scene PRIVATE PkgConfig::xxhash)
