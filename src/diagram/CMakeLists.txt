pkg_check_modules(gio REQUIRED IMPORTED_TARGET gio-2.0)

add_library(fx_diagram STATIC diagram.c drawio.c drawio_model.c edges.c ends.c mermaid.c nodes.c palette.c reading.c
                              restyle.c shapes.c shown.c tools.c trace.c traffic.c)
target_link_libraries(fx_diagram PUBLIC fx_drawing PRIVATE PkgConfig::gio)
