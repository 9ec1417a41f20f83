// A three.js renderer maps no tones unless it is told to.
