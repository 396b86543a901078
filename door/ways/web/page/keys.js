// What the caller does, as the bytes that an xterm would send. screens/terminal/decoder.py reads them.

/** @type {Record<string, string>} By their names in screens/terminal/keys.py. */
const CODES = {
	enter: "\r", escape: "\x1b[27u", backspace: "\x7f", tab: "\t",
	up: "\x1b[A", down: "\x1b[B", right: "\x1b[C", left: "\x1b[D",
	home: "\x1b[H", end: "\x1b[F", "page up": "\x1b[5~", "page down": "\x1b[6~",
	go: "\x07", "clear line": "\x15",
};

/** @type {Record<string, string>} With Ctrl. All others stay the browser's. */
const CONTROL_KEYS = { g: "go", u: "clear line" };
const LONGEST_PASTE = 2048;

/** @param {string} key a character or a key's name */
export function codeOf(key) {
	return CODES[key] ?? key;
}

/** The character or name of a key that is meant for the screen, or else "". @param {KeyboardEvent} event */
export function keyOf(event) {
	if (event.isComposing || event.metaKey || !event.key) return "";
	const isAltGraph = event.getModifierState("AltGraph");
	if (event.ctrlKey && !isAltGraph) return CONTROL_KEYS[event.key] ?? "";
	if (event.altKey && !isAltGraph) return "";
	if (event.key.length === 1) return event.key;
	if (event.shiftKey && event.key === "Tab") return ""; // the way out of the screen
	const name = event.key.replace("Arrow", "").replace("Page", "page ").toLowerCase();
	return name in CODES ? name : "";
}

/** @param {number} x @param {number} y */
export function clickCode(x, y) {
	return `\x1b[<0;${x + 1};${y + 1}M`;
}

/** Text that can never act as keys. @param {string} text */
export function pasteCode(text) {
	return `\x1b[200~${text.slice(0, LONGEST_PASTE).replaceAll("\x1b", "")}\x1b[201~`;
}
