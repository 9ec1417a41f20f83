description: A command centre, with a radar between panels of instruments
size: 1920x1080
layers:
  - {id: title, text: Mission control, box: [70, 48, 800, 72], align: left, weight: bold}
  - {id: subtitle, text: Tracking 12 contacts, box: [1200, 60, 596, 50], align: right}
  - {effect: blink, at: [1832, 85], box: [56, 56], color: good, dim: 0.3, period: 2}

  - {effect: radar, id: sweep, at: [960, 590], box: [800, 800], count: 12}
  - {effect: dash-ring, at: [960, 590], box: [960, 960], width: 0.14, count: 9, gap: 1.2,
     period: 4, rails: false, reverse: true, opacity: 0.8, color: main}
  - {effect: alert, id: contact, at: [810, 730], box: [120, 120], dim: 0.3}

  - &panel {effect: border-light, box: [70, 170, 420, 440], count: 1, width: 0.55, opacity: 0.8}
  - &label {text: POWER, box: [98, 186, 360, 46], align: left, weight: semibold}
  - {effect: gauge, id: power, at: [280, 430], box: [370, 370], value: 82}

  - {<<: *panel, box: [70, 640, 420, 370], phase: 0.5}
  - {<<: *label, text: SIGNAL, box: [98, 656, 360, 46]}
  - {effect: equalizer, box: [98, 712, 364, 272], count: 18, segments: 22}

  - {<<: *panel, box: [1430, 170, 420, 260], phase: 0.25}
  - {<<: *label, text: CREW, box: [1458, 186, 360, 46]}
  - {effect: heartbeat, color: main, box: [1440, 240, 400, 176], count: 3}

  - {<<: *panel, box: [1430, 460, 420, 340], phase: 0.75}
  - {<<: *label, text: FUEL, box: [1458, 476, 360, 46]}
  - {effect: water-level, id: fuel, at: [1640, 654], box: [300, 300], value: 74}

  - {<<: *panel, box: [1430, 830, 420, 180], phase: 0.4}
  - {<<: *label, text: UPLINK, box: [1458, 846, 360, 46]}
  - {effect: progress, id: uplink, box: [1446, 906, 396, 80], value: 58, width: 1.3,
     readout-size: 1.9}
