// The screen as the server has described it: screens/terminal/browser.py writes the updates.

const GREY = "\x07";
const BLOCK_ART = /[\u2500-\u259f]/g;

export class Cells {
	columns = 0;
	/** @type {Row[]} */
	rows = [];
	// The first update brings them all.
	controls = /** @type {Controls} */ ({ title: "" });

	/** @param {Update} update */
	apply({ size, cells = [], ...controls }) {
		if (size) {
			const [columns, rows] = size;
			this.columns = columns;
			this.rows = Array(rows).fill({ text: " ".repeat(columns), styles: GREY.repeat(columns) });
		}
		for (const [x, y, text, styles] of cells) {
			const old = this.rows[y];
			this.rows[y] = { text: spliced(old.text, x, text), styles: spliced(old.styles, x, atob(styles)) };
		}
		Object.assign(this.controls, controls);
	}

	/** @param {number} y */
	wordsIn(y) {
		return this.rows[y].text.replace(BLOCK_ART, " ");
	}

	/** @param {number} y */
	isBlank(y) {
		const { text, styles } = this.rows[y];
		return !text.trim() && [...styles].every((style) => paperOf(style) === 0);
	}
}

/** @param {string} style */
export const inkOf = (style) => style.charCodeAt(0) & 15;

/** @param {string} style */
export const paperOf = (style) => style.charCodeAt(0) >> 4;

/** @param {string} whole @param {number} at @param {string} part */
function spliced(whole, at, part) {
	return whole.slice(0, at) + part + whole.slice(at + part.length);
}
