description: A title on folds of colour, under faint contour lines
size: 1920x1080
layers:
  - {effect: gradient}
  - {effect: contours, opacity: 0.4, clearing: 1, seed: 3}
  - {id: title, text: The shape of things to come, box: [160, 410, 1600, 136], weight: bold}
  - {id: subtitle, text: A year of work in twenty minutes,
     box: [160, 560, 1600, 56], weight: regular}
