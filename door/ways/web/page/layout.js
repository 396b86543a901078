// How many cells the window holds, and where each row and button goes, in CSS pixels.
// With a mouse, the screen is a plain grid that fills the window. For a thumb, a row that can be
// tapped grows, and blank rows shrink to make room for it.

const THUMB = 40; // the least that a finger can hit
const TAPPED_ROW = 42;
const SHRUNK_ROW = 4;
const PADDING = 5; // above and below a button of several rows
// A phone shows the title, the message and the keys in its own way.
const FRAME_ROWS = 5;
const FRAME_HEIGHT = 178;

/** @param {Room} room */
export function sizeForMouse({ width, height }) {
	const cellWidth = clamp(Math.min(width / 80, height / 50), 8, 16);
	return { columns: Math.floor(width / cellWidth), rows: Math.floor(height / cellWidth / 2) };
}

/** Always the narrow layout, whose rows have no pictures beside them. @param {Room} room */
export function sizeForThumb({ width, height }) {
	const cellWidth = clamp(Math.min(width / 40, height / 64), 9.75, 16);
	const columns = clamp(Math.floor(width / cellWidth), 40, 72);
	const pageRows = Math.floor((height - FRAME_HEIGHT) / rowHeight(width / columns));
	return { columns, rows: Math.max(22, pageRows) + FRAME_ROWS };
}

/** @param {Cells} cells @param {Room} room */
export function planForMouse(cells, { width, height }) {
	const cellHeight = height / cells.rows.length;
	const bands = stacked([...cells.rows.keys()], () => cellHeight);
	return planOf(width / cells.columns, cellHeight, bands, cells.controls.areas);
}

/** The title's art, as large as the login form lets it be. @param {Cells} cells @param {Room} room */
export function planForArt(cells, { width, height }) {
	const rows = rowsInUse(cells);
	const shown = rows.slice(rows.findIndex((y) => !cells.isBlank(y)));
	const cellWidth = clamp(height / (shown.length + 1) / 2, 4, width / cells.columns);
	return planOf(cellWidth, 2 * cellWidth, stacked(shown, () => 2 * cellWidth), []);
}

/** @param {Cells} cells @param {Room} room */
export function planForTitleBar(cells, { width }) {
	const cellWidth = width / cells.columns;
	return planOf(cellWidth, rowHeight(cellWidth), stacked([0], () => THUMB), []);
}

/** The page without its frame. @param {Cells} cells @param {Room} room @param {number} zoom */
export function planForThumb(cells, { width, height }, zoom) {
	const cellHeight = zoom * rowHeight(width / cells.columns);
	const { areas, title } = cells.controls;
	const rows = rowsInUse(cells).slice(title ? 1 : 0);
	const grown = areas.filter((area) => area.reach[2] === 1).map((area) => area.y);
	const spare = rows.filter((y) => cells.isBlank(y) && !areas.some((area) => covers(area, y)));

	const heights = cells.rows.map(() => cellHeight);
	for (const y of grown) heights[y] = Math.max(TAPPED_ROW, cellHeight);
	for (const y of spare) {
		if (grown.includes(y - 1) && grown.includes(y + 1)) heights[y] = SHRUNK_ROW;
	}
	const excess = Math.max(0, rows.reduce((sum, y) => sum + heights[y], 0) - height);
	const shrinking = spare.filter((y) => heights[y] > SHRUNK_ROW);
	for (const y of shrinking) heights[y] = Math.max(SHRUNK_ROW, cellHeight - excess / shrinking.length);
	const bands = stacked(rows, (y) => heights[y], (y) => paddingAbove(y, areas));
	return planOf((zoom * width) / cells.columns, cellHeight, bands, areas);
}

/** The zoom at which a thumb can hit each field of a board. @param {Cells} cells @param {Room} room */
export function zoomForThumb(cells, { width }) {
	const size = cells.controls.areas.find((area) => area.field_size)?.field_size;
	if (!size) return 1;
	const cellWidth = width / cells.columns;
	return Math.max(1, THUMB / Math.min(size[0] * cellWidth, size[1] * rowHeight(cellWidth)));
}

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {Band[]} bands */
export function heightOf(bands) {
	const last = bands.at(-1);
	return last ? last.top + last.height - bands[0].top : 0;
}

/** Two rows are always enough for a thumb. @param {number} cellWidth */
const rowHeight = (cellWidth) => Math.max(THUMB / 2, 2 * cellWidth);

/** @param {Area} area @param {number} y */
const covers = (area, y) => area.y <= y && y < area.y + area.reach[2];

/** @param {Area} area */
const isPadded = (area) => area.reach[2] > area.height;

/** @param {number} y @param {Area[]} areas */
function paddingAbove(y, areas) {
	return PADDING * areas.filter((area) => isPadded(area) && [area.y, area.y + area.reach[2]].includes(y)).length;
}

/** Down to the page's last row that is not blank. @param {Cells} cells */
function rowsInUse(cells) {
	const rows = [...cells.rows.keys()].slice(0, cells.controls.page_end);
	return rows.slice(0, rows.findLastIndex((y) => !cells.isBlank(y)) + 1);
}

/** @param {number[]} rows @param {(y: number) => number} heightAt */
function stacked(rows, heightAt, gapAbove = (/** @type {number} */ _y) => 0) {
	let bottom = 0;
	return rows.map((y) => {
		const band = { y, top: bottom && bottom + gapAbove(y), height: heightAt(y) };
		bottom = band.top + band.height;
		return band;
	});
}

/** @param {number} cellWidth @param {number} cellHeight @param {Band[]} bands @param {Area[]} areas */
function planOf(cellWidth, cellHeight, bands, areas) {
	const targets = areas.flatMap((area) => {
		const [x, width] = area.reach;
		const covered = bands.filter((band) => covers(area, band.y));
		if (!covered.length) return [];
		const across = { left: x * cellWidth, width: width * cellWidth };
		const padding = isPadded(area) ? PADDING : 0;
		return [{ area, box: { ...across, top: covered[0].top - padding, height: heightOf(covered) + 2 * padding } }];
	});
	return { cellWidth, cellHeight, bands, targets };
}
