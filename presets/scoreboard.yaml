description: Three figures and a progress bar, for a review of results
size: 1920x1080
time: 1.6 # after the count, so that a still shows the figures
glow: 0
layers:
  - {id: title, text: The quarter at a glance, box: [116, 84, 1680, 104], align: left, weight: bold}

  - &card {image: block, fit: stretch, tint: panel, box: [120, 244, 540, 540]}
  - &ring {effect: gauge, id: first, at: [390, 474], box: [470, 470], value: 0..96, sweep: 360,
     width: 0.7, ticks: false, fine-color: words, period: 4}
  - &name {id: first-name, text: On time, at: [390, 718], box: [480, 50]}
  - {<<: *card, box: [690, 244, 540, 540]}
  - {<<: *ring, id: second, at: [960, 474], value: 0..71, phase: 0.3}
  - {<<: *name, id: second-name, text: Capacity in use, at: [960, 718]}
  - {<<: *card, box: [1260, 244, 540, 540]}
  - {<<: *ring, id: third, at: [1530, 474], value: 0..84, phase: 0.6}
  - {<<: *name, id: third-name, text: Would recommend, at: [1530, 718]}

  - {<<: *card, box: [120, 814, 1680, 162]}
  - {<<: *name, id: goal-name, text: Yearly goal, at: [320, 895], box: [300, 50], align: left}
  - {effect: progress, id: goal, box: [490, 850, 1280, 90], value: 0..78, width: 0.75, ticks: false,
     fine-color: words, period: 2, readout-size: 1.15}
steps:
  - {move: 0.4, hold: 0}
  - {move: 1.6, hold: 6}
