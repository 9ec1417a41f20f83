description: A diagram of a system, with data flowing from its sources to its users
size: 1920x1080
flow.width: 0.42
flow.count: 2
flow.period: 2
flow.ends: false
flow.radius: 6
layers:
  - {id: title, text: From signal to decision, box: [120, 84, 1400, 92], align: left, weight: bold}
  - {id: subtitle, text: Every event is checked and stored within a second,
     box: [123, 180, 1400, 40],
     align: left, color: muted}

  - {effect: flow, points: "440,400; 590,400; 590,560; 766,560"}
  - {effect: flow, points: "440,630; 754,630", phase: 0.35}
  - {effect: flow, points: "440,860; 590,860; 590,700; 766,700", phase: 0.7}
  - {effect: flow, points: "1158,570; 1330,570; 1330,490; 1480,490", phase: 0.2}
  - {effect: flow, points: "1158,690; 1330,690; 1330,770; 1480,770", phase: 0.6}

  - &node {effect: border-light, box: [120, 335, 320, 130], count: 1, width: 0.8, radius: 10}
  - &name {text: Sensors, at: [280, 400], box: [280, 48]}
  - {<<: *node, box: [120, 565, 320, 130], phase: 0.3}
  - {<<: *name, text: Apps, at: [280, 630]}
  - {<<: *node, box: [120, 795, 320, 130], phase: 0.6}
  - {<<: *name, text: Partners, at: [280, 860]}

  - {effect: dash-ring, at: [960, 630], box: [470, 470], width: 0.6, count: 6, period: 4}
  - {effect: spinner, at: [960, 630], box: [390, 390], width: 0.3, period: 4, reverse: true}
  - {text: Stream, at: [960, 630], box: [200, 58], weight: semibold}

  - {<<: *node, box: [1480, 425, 320, 130], phase: 0.15}
  - {<<: *name, text: Dashboards, at: [1640, 490]}
  - {<<: *node, box: [1480, 705, 320, 130], phase: 0.8}
  - {<<: *name, text: Archive, at: [1640, 770]}
