description: A background for your own title, with a grid gliding under it and another above
size: 1920x1080
layers:
  - {effect: perspective-grid, id: floor, horizon: 70, count: 6}
  - {effect: perspective-grid, id: ceiling, horizon: 78, count: 6, rotation: 180,
     color: partner, opacity: 0.8}
