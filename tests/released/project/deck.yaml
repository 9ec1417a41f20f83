defaults: {size: 160x90, fps: 0.75}
jobs:
  - {source: scene.yaml, output: [scene.mp4, scene.fxhash]}
  - source: moon.glsl
    steps: 5
    matrix: {hold: [0.4, 0.6]}
    output: moon-{hold}.fxhash
