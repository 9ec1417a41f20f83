description: An agenda that steps through your items, with your logo
preset: flat
size: 1920x1080
items: [Where we stand, What customers told us, Priorities for the year, Risks and decisions,
        Questions]
move: 0.4
hold: 1.6
layers:
  - {id: band, image: block, fit: cover, tint: fill, box: [0, 0, 28, 1080]}
  - {id: title, text: Agenda, box: [136, 452, 520, 124], align: left, weight: bold}
  - {id: subtitle, text: Quarterly review, color: muted, box: [140, 586, 500, 48], align: left,
     weight: regular}
  - {id: logo, image: blank, box: [140, 900, 420, 84], align: left}

  - {id: highlight, each: items, rows: 136, image: block, fit: stretch, tint: panel,
     box: [720, 480, 1080, 120], opacity: 0, current.opacity: 1}
  - {id: marker, each: items, rows: 136, image: block, fit: stretch, tint: fill,
     box: [720, 480, 12, 120], opacity: 0, current.opacity: 1}
  - {id: number, each: items, rows: 136, text: "{number}", box: [750, 486, 90, 108],
     max-font-size: 50, weight: semibold, color: muted, current.color: fine}
  - {id: item, each: items, rows: 136, text: "{item}", box: [864, 486, 906, 108], align: left,
     max-font-size: 50, color: muted, current.color: words}
