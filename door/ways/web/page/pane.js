// Shows rows of the screen in three layers: a canvas with all that is seen, the same words as invisible
// text that can be selected and read aloud, and a button over each zone.

import { element, replaceIfChanged } from "./dom.js";
import { clamp, heightOf } from "./layout.js";
import { inkOf, paperOf } from "./cells.js";
import { COLOURS, drawGlyph } from "./shapes.js";

const MOST_PIXELS = 16e6; // of one canvas, on an iPhone
const LETTER_WIDTH = 0.6; // of a monospaced font's size

export class Pane {
	#root;
	#canvas = element("canvas", { ariaHidden: "true" });
	#pen = /** @type {Pen} */ (this.#canvas.getContext("2d", { alpha: false }));
	#text = element("div", { className: "text" });
	#buttons = element("div", { className: "zones" });
	/** @type {Plan} */
	#plan = { cellWidth: 1, cellHeight: 1, bands: [], targets: [] };
	#geometry = "";
	/** @type {object[]} The rows that the canvas has, by band. */
	#drawn = [];

	/** @param {HTMLElement} root @param {TakesCell} onClick takes a cell */
	constructor(root, onClick) {
		this.#root = root;
		root.append(this.#canvas, this.#text, this.#buttons);
		root.addEventListener("click", (event) => {
			const hasSelected = !getSelection()?.isCollapsed && !(event.target instanceof HTMLButtonElement);
			if (!hasSelected && this.#plan.bands.length) onClick(...this.#cellOf(event));
		});
	}

	/** @param {Cells} cells @param {Plan} plan */
	show(cells, plan) {
		this.#plan = plan;
		const width = cells.columns * plan.cellWidth;
		const height = heightOf(plan.bands);
		const sharpest = devicePixelRatio * (visualViewport?.scale ?? 1);
		const ratio = Math.min(sharpest, Math.sqrt(MOST_PIXELS / (width * height)));
		const geometry = JSON.stringify([ratio, width, plan.cellWidth, plan.bands]);
		if (geometry !== this.#geometry) {
			this.#geometry = geometry;
			this.#resize(width, height, ratio);
		}
		for (const [index, band] of plan.bands.entries()) {
			if (this.#drawn[index] === cells.rows[band.y]) continue;
			this.#drawn[index] = cells.rows[band.y];
			this.#drawRow(cells.rows[band.y], band, ratio);
			this.#text.children[index].textContent = cells.wordsIn(band.y).trimEnd();
		}
		const labelled = plan.targets.map((target) => ({ ...target, label: labelOf(cells, target) }));
		replaceIfChanged(this.#buttons, labelled, zoneButton);
	}

	/** @param {number} width @param {number} height @param {number} ratio */
	#resize(width, height, ratio) {
		const { cellWidth, bands } = this.#plan;
		const canvas = this.#canvas;
		canvas.width = Math.round(width * ratio);
		canvas.height = Math.round(height * ratio);
		// Exactly as large as its pixels, or the browser would blur it to fit.
		canvas.style.width = this.#root.style.width = `${canvas.width / ratio}px`;
		canvas.style.height = this.#root.style.height = `${canvas.height / ratio}px`;
		this.#root.style.setProperty("--cell", `${cellWidth}px`);
		this.#pen.font = `${(cellWidth * ratio) / LETTER_WIDTH}px ${getComputedStyle(this.#root).fontFamily}`;
		this.#pen.textAlign = "center";
		this.#drawn = [];
		const lines = bands.map((band) => {
			const line = element("div");
			line.style.top = `${band.top}px`;
			line.style.height = line.style.lineHeight = `${band.height}px`;
			return line;
		});
		this.#text.replaceChildren(...lines);
	}

	/** @param {Row} row @param {Band} band @param {number} ratio */
	#drawRow({ text, styles }, band, ratio) {
		const pen = this.#pen;
		const { cellWidth, cellHeight, targets } = this.#plan;
		/** A strip of this height in the middle of the band, on whole device pixels. @param {number} height */
		const strip = (height) => {
			const top = Math.round((band.top + (band.height - height) / 2) * ratio);
			return { top, height: Math.round((band.top + (band.height + height) / 2) * ratio) - top };
		};
		const whole = strip(band.height);
		const isGrownButton = band.height > cellHeight && targets.length > 0;
		const paperStrip = isGrownButton ? strip(band.height - 4) : whole;
		const glyphStrip = strip(Math.min(cellHeight, band.height));
		const stroke = Math.max(1, Math.round((cellWidth * ratio) / 7));
		const edges = Array.from({ length: text.length + 1 }, (_, x) => Math.round(x * cellWidth * ratio));

		pen.save();
		pen.beginPath();
		pen.rect(0, whole.top, this.#canvas.width, whole.height);
		pen.clip(); // an accent must leave nothing behind in the row above
		pen.clearRect(0, whole.top, this.#canvas.width, whole.height);
		for (let x = 0; x < text.length; x += 1) {
			const column = { left: edges[x], width: edges[x + 1] - edges[x] };
			const [ink, paper] = [COLOURS[inkOf(styles[x])], COLOURS[paperOf(styles[x])]];
			pen.fillStyle = paper;
			pen.fillRect(column.left, paperStrip.top, column.width, paperStrip.height);
			if (text[x] !== " ") drawGlyph(pen, { ...column, ...glyphStrip }, text[x], ink, paper, stroke);
		}
		pen.restore();
	}

	/**
	 * A button that is larger than its zone stands for the zone's nearest cell.
	 * @param {MouseEvent} event @returns {[number, number]}
	 */
	#cellOf(event) {
		const { cellWidth, bands, targets } = this.#plan;
		const target = targets[[...this.#buttons.children].indexOf(/** @type {Element} */ (event.target))];
		const corner = this.#root.getBoundingClientRect();
		const isByKeyboard = target && event.detail === 0;
		const left = isByKeyboard ? target.box.left + target.box.width / 2 : event.clientX - corner.left;
		const x = Math.floor(left / cellWidth);
		const { y } = bands.findLast((band) => band.top <= event.clientY - corner.top) ?? bands[0];
		if (!target) return [x, y];
		const { area } = target;
		return [clamp(x, area.x, area.x + area.width - 1), clamp(y, area.y, area.y + area.height - 1)];
	}
}

/** Empty for a board or a picture. @param {Cells} cells @param {Target} target */
function labelOf(cells, { area }) {
	if (area.height > 1) return "";
	return cells.wordsIn(area.y).slice(area.x, area.x + area.width).trim().replace(/ +/g, " ");
}

/** @param {Target & {label: string}} target */
function zoneButton({ box, label }) {
	const role = label ? { ariaLabel: label } : { ariaHidden: "true", className: "picture" };
	const button = element("button", role);
	button.tabIndex = -1; // the Tab key belongs to the screen
	for (const [name, pixels] of Object.entries(box)) button.style.setProperty(name, `${pixels}px`);
	return button;
}
