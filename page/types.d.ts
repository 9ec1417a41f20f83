// The data that src/export/page.c writes into the page.

interface PageData {
  vertex: string;
  dark: string; // the default background
  effects: Effect[];
}

interface Effect {
  name: string;
  description: string;
  fragment: string;
  size: [number, number];
  box: [number, number, number, number];
  seconds: number;
  frames: number;
  start: number; // how far through the loop frame 0 is, from 0 to 1
  background: string;
  command: string[]; // the words after "fxrender" that no control changes
  uniforms: Record<string, Uniform>;
  controls: Control[];
}

interface Uniform {
  whole: boolean;
  values: number[];
}

interface Control {
  name: string; // in GLSL
  label: string;
  flag: string; // up to and including the "="
  type: "number" | "integer" | "switch" | "choice" | "color" | "point" | "points" | "period";
  description: string;
  unit: string;
  value: string; // as it would be typed; for a period, the number of cycles in the loop
  given: boolean; // so it belongs in the command
  role?: string; // of a colour that fxrender chooses unless it is given
  chosen?: Record<string, string>; // what it chooses on each backdrop
  min: number;
  max: number;
  choices: string[];
}
