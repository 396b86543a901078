// Draws one cell. Blocks, shades and box lines are rectangles on whole device pixels, since a font's
// would leave seams. All else is the system's monospaced font.

// VGA's, in the order of screens/terminal/canvas.py.
export const COLOURS =
	"#000 #a00 #0a0 #a50 #00a #a0a #0aa #aaa #555 #f55 #5f5 #ff5 #55f #f5f #5ff #fff".split(" ");

/** @type {Record<string, string>} Rectangles: left, top, right and bottom, in eighths of a cell. */
const BLOCKS = {
	"█": "0088", "▀": "0084", "▔": "0081", "▌": "0048", "▐": "4088", "■": "1376",
	"▁": "0788", "▂": "0688", "▃": "0588", "▄": "0488", "▅": "0388", "▆": "0288", "▇": "0188",
	"▘": "0044", "▝": "4084", "▖": "0448", "▗": "4488", "▚": "0044 4488", "▞": "4084 0448",
	"▛": "0084 0448", "▜": "0084 4488", "▙": "0044 0488", "▟": "4084 0488",
};

/** @type {Record<string, string>} Arms up, right, down and left: 1 is single, and 2 double. */
const LINES = {
	"─": "0101", "│": "1010", "┌": "0110", "┐": "0011", "└": "1100", "┘": "1001",
	"├": "1110", "┤": "1011", "┬": "0111", "┴": "1101", "┼": "1111",
	"═": "0202", "║": "2020", "╔": "0220", "╗": "0022", "╚": "2200", "╝": "2002",
	"╠": "2220", "╣": "2022", "╦": "0222", "╩": "2202", "╬": "2222",
	"╓": "0120", "╖": "0021", "╙": "2100", "╜": "2001",
};

/** @type {Record<string, string[]>} A tile of dots. */
const SHADES = { "░": ["#...", "..#."], "▒": ["#.#.", ".#.#"], "▓": [".###", "##.#"] };

/** @type {Map<string, CanvasPattern>} */
const patterns = new Map();

/**
 * @param {Pen} pen with its font set
 * @param {Box} box in device pixels, already filled with the paper
 * @param {string} glyph @param {string} ink @param {string} paper
 * @param {number} stroke the width of a line, and of a shade's dot
 */
export function drawGlyph(pen, box, glyph, ink, paper, stroke) {
	pen.fillStyle = ink;
	if (glyph in BLOCKS) {
		drawBlocks(pen, box, BLOCKS[glyph]);
	} else if (glyph in LINES) {
		drawArms(pen, box, LINES[glyph], "2", 3 * stroke);
		pen.fillStyle = paper; // parts the thick line in two
		drawArms(pen, box, LINES[glyph], "2", stroke);
		pen.fillStyle = ink;
		drawArms(pen, box, LINES[glyph], "1", stroke);
	} else if (glyph in SHADES) {
		pen.fillStyle = shade(pen, glyph, ink, stroke);
		pen.fillRect(box.left, box.top, box.width, box.height);
	} else {
		const baseline = Math.round(box.top + box.height * 0.78);
		pen.fillText(glyph, box.left + box.width / 2, baseline, box.width * 1.1);
	}
}

/** @param {Pen} pen @param {Box} box @param {string} rectangles */
function drawBlocks(pen, box, rectangles) {
	for (const rectangle of rectangles.split(" ")) {
		const [left, top, right, bottom] = [...rectangle].map((eighths, index) =>
			Math.round((Number(eighths) / 8) * (index % 2 ? box.height : box.width)),
		);
		pen.fillRect(box.left + left, box.top + top, right - left, bottom - top);
	}
}

/**
 * Draws the arms that have this weight.
 * @param {Pen} pen @param {Box} box
 * @param {string} arms @param {string} weight @param {number} thickness
 */
function drawArms(pen, box, arms, weight, thickness) {
	const [up, right, down, left] = [...arms].map((arm) => arm === weight);
	const x = Math.floor((box.width - thickness) / 2);
	const y = Math.floor((box.height - thickness) / 2);
	if (up) pen.fillRect(box.left + x, box.top, thickness, y + thickness);
	if (down) pen.fillRect(box.left + x, box.top + y, thickness, box.height - y);
	if (left) pen.fillRect(box.left, box.top + y, x + thickness, thickness);
	if (right) pen.fillRect(box.left + x, box.top + y, box.width - x, thickness);
}

/** @param {Pen} pen @param {string} glyph @param {string} ink @param {number} dot */
function shade(pen, glyph, ink, dot) {
	const name = `${glyph} ${ink} ${dot}`;
	const known = patterns.get(name);
	if (known) return known;
	const tile = Object.assign(document.createElement("canvas"), { width: 4 * dot, height: 2 * dot });
	const tilePen = /** @type {Pen} */ (tile.getContext("2d"));
	tilePen.fillStyle = ink;
	for (const [y, line] of SHADES[glyph].entries()) {
		for (const [x, mark] of [...line].entries()) {
			if (mark === "#") tilePen.fillRect(x * dot, y * dot, dot, dot);
		}
	}
	const pattern = /** @type {CanvasPattern} */ (pen.createPattern(tile, "repeat"));
	patterns.set(name, pattern);
	return pattern;
}
