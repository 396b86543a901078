// The shapes of the web page's data, for the type checker. They are here so that no caller has to load them.

// From the server: see screens/terminal/browser.py and screens/ui/browser_controls.py.

type Hint = { key: string; shown: string; label: string };
type Prompt = { label: string; text: string; field: string; is_secret: boolean };
type Area = {
  x: number;
  y: number;
  width: number;
  height: number;
  field_size: [columns: number, rows: number] | null;
  reach: [x: number, width: number, height: number];
};
type Controls = {
  language: string;
  words: Record<string, string>;
  title: string;
  notice: string;
  turn_waits: boolean;
  is_signed_in: boolean;
  is_top: boolean;
  has_list: boolean;
  has_login_form: boolean;
  keys: Hint[];
  more_keys: Hint[];
  message: { text: string; ink: number } | null;
  prompt: Prompt | null;
  areas: Area[];
  page_end: number;
  cursor: [x: number, y: number] | null;
  lines: string[];
};
type Run = [x: number, y: number, text: string, styles: string];
type Update = Partial<Controls> & { size?: [columns: number, rows: number]; cells?: Run[] };

// The page's own.

/** Each character of `styles` is one cell's style byte. */
type Row = { text: string; styles: string };
type Cells = import("../../door/ways/web/page/cells.js").Cells;
type Way = "mouse" | "thumb" | "plain";
type Point = { x: number; y: number };
type Room = { width: number; height: number };
type Box = Room & { left: number; top: number };
/** Where the screen's row `y` is shown. */
type Band = { y: number; top: number; height: number };
type Target = { area: Area; box: Box };
type Plan = { cellWidth: number; cellHeight: number; bands: Band[]; targets: Target[] };
type Pen = CanvasRenderingContext2D;
/** A `sign` stands in for the words. */
type Button = { key: string; label: string; shown?: string; sign?: string };
type TakesText = (text: string) => void;
type TakesCell = (x: number, y: number) => void;

type Listener = {
  /** The terminal's name and size, and the link to open. */
  greeting: () => object;
  output: TakesText;
  place: TakesText;
  /** "open", "reconnecting", or why the call has ended. */
  state: TakesText;
};
