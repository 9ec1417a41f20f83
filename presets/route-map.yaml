description: A map with routes between its cities, and alerts on two of them
size: 1920x1080
fly-line.width: 0.48
fly-line.period: 4
layers:
  - {image: dotted-map}

  - {effect: fly-line, from: [1000, 480], to: [370, 440], bend: 40, ends: false}
  - {effect: fly-line, from: [1000, 480], to: [1480, 340], bend: 42, phase: -0.12}
  - {effect: fly-line, from: [1000, 480], to: [590, 800], bend: 30, phase: 0.4}
  - {effect: fly-line, from: [1000, 480], to: [1630, 830], bend: 32, phase: 0.1, ends: false}
  - {effect: fly-line, from: [590, 800], to: [1060, 750], bend: 28, phase: -0.2}
  - {effect: fly-line, from: [1480, 340], to: [1630, 830], bend: 36, phase: 0.6, ends: false}

  - {effect: ping, id: hub, at: [1000, 480], box: [300, 300], count: 3, period: 4, width: 1.3}
  - {effect: alert, id: west, at: [370, 440], box: [190, 190], dim: 0.5}
  - {effect: alert, id: south, at: [1630, 830], box: [190, 190], dim: 0.5, phase: 0.15}

  - {text: Meridian, at: [1000, 555], box: [240, 38], weight: semibold}
  - {text: Port Alder, at: [370, 535], box: [240, 34]}
  - {text: Northgate, at: [1590, 326], box: [170, 34]}
  - {text: Solano, at: [590, 845], box: [240, 34]}
  - {text: Kessa, at: [1060, 795], box: [240, 34]}
  - {text: Cape Verity, at: [1630, 925], box: [240, 34]}

  - {id: title, text: One network, box: [100, 70, 900, 92], align: left, weight: bold}
  - {id: subtitle, text: 6 cities · 6 routes · 2 alerts,
     box: [103, 164, 900, 40], align: left, opacity: 0.6}
