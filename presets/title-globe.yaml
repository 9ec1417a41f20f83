description: A title beside a turning globe
size: 1920x1080
duration: 4 # in which the globe rocks; in 16 it turns right round
layers:
  - {effect: dot-grid, opacity: 0.4, count: 40, clearing: 0.9}
  - {effect: globe, at: [1380, 540], box: [1020, 1020], count: 28}
  - {effect: chevrons, from: [104, 340], to: [330, 340], count: 6, period: 1}
  - {id: title, text: "Everywhere,\nall at once",
     box: [120, 390, 780, 270], align: left, weight: bold}
  - {id: subtitle, text: How we went global, box: [124, 680, 700, 54], align: left, weight: regular,
     color: muted}
