description: A section divider, with its number, title and your logo beside a band of colour
preset: flat
size: 1920x1080
layers:
  - {id: band, image: block, fit: cover, tint: fill, box: [1260, 0, 660, 1080]}
  - {id: pattern, effect: contours, color: words, opacity: 0.75, box: [1260, 0, 660, 1080],
     cells: 0.9, count: 22, width: 1.9, clearing: 0, seed: 7}
  - {id: number, text: Part 2, color: fine, box: [140, 286, 1000, 58], align: left,
     weight: semibold}
  - {id: title, text: Where the growth came from, box: [134, 366, 1020, 280], align: left,
     weight: bold, max-font-size: 124}
  - {id: subtitle, text: "Markets, products and people", color: muted, box: [140, 676, 1000, 56],
     align: left, weight: regular}
  - {id: logo, image: blank, box: [140, 900, 420, 84], align: left}
