description: A holding screen for the minutes before a talk, with your words and logo
preset: flat
size: 1920x1080
layers:
  - {id: rings, effect: ripple, color: fill, at: [1430, 540], box: [900, 900], count: 7,
     sharpness: 5, period: 4}
  - {id: lamp, effect: blink, color: alert, at: [156, 366], box: [56, 56], radius: 0.56,
     dim: 0.55, period: 2}
  - {id: status, text: Live at 10:00, color: fine, box: [194, 338, 780, 56], align: left,
     weight: semibold}
  - {id: title, text: Starting soon, box: [134, 404, 820, 210], align: left, weight: bold,
     max-font-size: 124}
  - {id: subtitle, text: Quarterly results and questions, color: muted, box: [140, 616, 840, 56],
     align: left, weight: regular}
  - {id: logo, image: blank, box: [140, 900, 420, 84], align: left}
