// The data that src/export/page.c writes into the page, and the types that the scripts share.

type Pair = number[]; // across and down
type Box = number[]; // x, y, width and height

interface PageData {
  vertex: string;
  effects: Effect[];
  image: Picture | null;
  themes: Theme[];
  formats: Format[];
  sizes: Record<string, Pair>; // that have names
  usual: { size: Pair; seconds: number; fps: number };
  most: {
    side: number;
    frames: number;
    points: number;
    imagePixels: number;
    length: number;
    seconds: number;
    sizeFromImage: Pair;
  };
  shades: { level: number; isDark: boolean }[]; // greys that stand for a part of an image
  // For each role, what goes with each main colour of a cube in which blue changes fastest.
  companions: Record<string, { dark: string[]; light: string[] }>;
}

interface Picture {
  path: string;
  size: Pair;
  url: string; // always data:
  isDrawing?: boolean; // an SVG, which may bring its own background
  isPasted?: boolean; // so no file has it yet
}

interface Theme {
  name: string;
  description: string;
  background: string;
  isDark: boolean;
  isUsual: boolean; // a command has it without asking
  hasMatte: boolean;
  glow: number | null;
  words: string[]; // of the command
  clearWords: string[]; // likewise, for a transparent file
}

interface Format {
  name: string;
  description: string;
  hasAlpha: boolean;
  needsMatte: boolean;
  mostFps: number; // or 0
}

interface Effect {
  name: string;
  description: string;
  fragment: string;
  command: string[]; // the words after "fxrender" that no control changes
  uniforms: Record<string, number[]>; // all but those of parameters
  controls: Control[];
  options: Record<string, string>; // the first values of the page's own controls
  seconds: number;
  rate: Pair; // a fraction
  phase: number; // in cycles of the main period
  rotation: number;
  mainPeriod: string | null;
  isBackdrop: boolean;
  marksBox: boolean; // it draws round the edge of its box
  colorLeads: boolean; // its other colours go with `color`
  theme: Theme | null; // if it was made in none of the built-in ones
  // For each theme, the colours in the order of their controls: on its background, and on each shade.
  palettes: Record<string, { plain: string[]; onShades: string[][] }>;
}

interface Control {
  key: string; // in the address
  name: string; // in GLSL, or "" if it is an option and no parameter
  label: string;
  flag: string; // up to and including the "="
  type:
    | "number" | "integer" | "switch" | "choice" | "color" | "point" | "points" | "period"
    | "box" | "size" | "time";
  description: string;
  unit: string;
  value: string; // as it would be typed
  given: boolean; // so it belongs in the command
  min: number;
  max: number;
  choices: string[];
  follows?: "theme" | "duration" | "ground"; // what its default depends on
  role?: string; // of a colour that goes with the main one
}

// Where things are, in the pixels of the frame.
interface Layout {
  frame: Pair;
  space: Box; // that percentages are of: the image, or else the frame
  scale: number; // of the image
  box: Box;
  boxed: boolean;
  points: Map<Control, Pair[]>;
}

// All that the picture and the command are made from.
interface Scene extends Layout {
  theme: Theme;
  background: string;
  format: Format;
  rate: Pair;
  frames: number;
  seconds: number;
  values: Map<Control, string>; // of each parameter, whether given or not
  cycles: Map<Control, number>; // of each period
  start: number; // how far through the loop the first frame is, from 0 to 1
  statesColors: boolean; // fxrender would choose others, so the command must name them
}
