description: A command centre, with a radar between panels of instruments
size: 1920x1080
layers:
  - {id: title, text: Mission control, box: [70, 48, 800, 72], align: left, weight: bold}
  - {id: subtitle, text: Tracking 12 contacts, box: [1400, 68, 400, 34], align: right, opacity: 0.7}
  - {effect: blink, at: [1832, 85], box: [56, 56], color: "#19c98a", dim: 0.3, period: 2}

  - {effect: radar, id: sweep, at: [960, 590], box: [800, 800], count: 12}
  - {effect: dash-ring, at: [960, 590], box: [960, 960], width: 0.14, count: 9, gap: 1.2,
     period: 4, rails: false, reverse: true, opacity: 0.8}
  - {effect: alert, id: contact, at: [810, 730], box: [120, 120], dim: 0.3}

  - &panel {effect: border-light, box: [70, 170, 420, 440], count: 1, width: 0.55, opacity: 0.8}
  - &label {text: POWER, box: [98, 192, 360, 26], align: left, weight: semibold, opacity: 0.6}
  - {effect: gauge, id: power, at: [280, 420], box: [370, 370], value: 82}

  - {<<: *panel, box: [70, 640, 420, 370], phase: 0.5}
  - {<<: *label, text: SIGNAL, box: [98, 662, 360, 26]}
  - {effect: equalizer, box: [98, 712, 364, 272], count: 18, segments: 22}

  - {<<: *panel, box: [1430, 170, 420, 260], phase: 0.25}
  - {<<: *label, text: CREW, box: [1458, 192, 360, 26]}
  - {effect: heartbeat, box: [1440, 228, 400, 184], count: 3}

  - {<<: *panel, box: [1430, 460, 420, 340], phase: 0.75}
  - {<<: *label, text: FUEL, box: [1458, 482, 360, 26]}
  - {effect: water-level, id: fuel, at: [1640, 642], box: [310, 310], value: 74}

  - {<<: *panel, box: [1430, 830, 420, 180], phase: 0.4}
  - {<<: *label, text: UPLINK, box: [1458, 852, 360, 26]}
  - {effect: progress, id: uplink, box: [1452, 900, 384, 70], value: 58, width: 1.3}
