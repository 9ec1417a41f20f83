# All that fxrender needs to build and run on Linux, with no root. See the README.
name: fxrender
channels:
  - conda-forge
  - nodefaults
dependencies:
  - binutils
  - c-compiler
  - cxx-compiler
  - cmake >=3.25
  - make
  - ninja
  - pkg-config
  # Libraries
  - ffmpeg >=5.1 gpl*
  - freetype
  - glad 0.1.*
  - glib >=2.74
  - glslang
  - harfbuzz
  - jansson
  - lcms2
  - libegl-devel
  - libimagequant
  - librsvg >=2.54
  - libvips >=8.14
  - libxml2-devel
  - libzip
  - pango
  - xxhash
  - yaml
  # Named by the pkg-config files of those above
  - expat
  - zlib
  # The software renderer, and the default font
  - mesalib >=25
  - font-inter
