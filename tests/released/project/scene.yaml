description: A scene with each kind of setting
preset: theme.yaml
size: 320x180
layers:
  - {effect: radar, id: sweep, box: [10%, 10%, 45%, 80%], rings: false}
  - &mark {effect: alert, at: [240, 60], phase: 0.25}
  - {<<: *mark, at: [270, 130], box: [50, 50], opacity: 0.7}
  - {shader: moon.glsl, box: [180, 100, 60, 60], rotation: 30, set: {steps: 3}}
sweep.color: cyan
