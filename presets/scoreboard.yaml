description: Three figures and a progress bar, for a review of results
size: 1920x1080
time: 1.6 # after the count, so that a still shows the figures
layers:
  - {effect: hex-grid, opacity: 0.35, clearing: 1}
  - {id: title, text: The quarter at a glance, box: [160, 90, 1600, 100], weight: bold}

  - {effect: gauge, id: first, at: [440, 470], box: [460, 460], value: 0..96}
  - &label {text: On time, at: [440, 715], box: [400, 48], opacity: 0.8}
  - {effect: water-level, id: second, at: [960, 460], box: [460, 460], value: 0..71}
  - {<<: *label, text: Capacity in use, at: [960, 715]}
  - {effect: gauge, id: third, at: [1480, 470], box: [460, 460], value: 0..84, phase: 0.5}
  - {<<: *label, text: Would recommend, at: [1480, 715]}

  - {<<: *label, text: Yearly goal, at: [400, 895], box: [300, 48], align: left}
  - {effect: progress, id: goal, box: [500, 850, 1200, 90], value: 0..78}
steps:
  - {move: 0.4, hold: 0}
  - {move: 1.6, hold: 6}
