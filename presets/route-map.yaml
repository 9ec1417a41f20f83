description: A map with routes between its cities, and alerts on two of them
size: 1920x1080
fly-line.width: 0.4
fly-line.period: 4
label.plate: transparent
label.font-size: 30
layers:
  - {effect: map, box: [-110, 180, 2040, 900]}
  - {effect: fly-line, from: "London, UK", to: New York, bend: 40, ends: false}
  - {effect: fly-line, from: "London, UK", to: Tokyo, bend: 28, phase: -0.12, label: Tokyo}
  - {effect: fly-line, from: "London, UK", to: São Paulo, bend: 24, phase: 0.4, label: São Paulo}
  - {effect: fly-line, from: "London, UK", to: "Sydney, AU", bend: 22, phase: 0.1, ends: false}
  - {effect: fly-line, from: São Paulo, to: Cape Town, bend: 28, phase: -0.2, label: Cape Town}
  - {effect: fly-line, from: Tokyo, to: "Sydney, AU", bend: 12, phase: 0.6, ends: false}
  - {effect: ping, id: hub, at: "London, UK", box: [170, 170], count: 3, period: 4, width: 1.3,
     label: London}
  - {effect: alert, id: west, at: New York, box: [130, 130], dim: 0.5, label: New York}
  - {effect: alert, id: south, at: "Sydney, AU", box: [130, 130], dim: 0.5, phase: 0.15,
     label: Sydney}
  - {id: title, text: One network, box: [100, 50, 900, 92], align: left, weight: bold}
  - {id: subtitle, text: 6 cities · 6 routes · 2 alerts,
     box: [103, 144, 900, 40], align: left, color: muted}
