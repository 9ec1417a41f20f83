description: A section title beside a reticle that has found its mark in a network
size: 1920x1080
layers:
  - {effect: network, opacity: 0.55, clearing: 0.9, seed: 4}
  - {effect: reticle, at: [560, 540], box: [720, 720], cross-hairs: false}
  - {effect: alert, at: [560, 540], box: [250, 250], dim: 0.4}
  - {effect: brackets, at: [560, 540], box: [740, 740], width: 0.6, period: 4}
  - {id: subtitle, text: PART TWO,
     box: [1064, 372, 700, 40], align: left, weight: semibold, color: muted}
  - {id: title, text: "Finding the\nroot cause",
     box: [1060, 420, 780, 280], align: left, weight: bold}
