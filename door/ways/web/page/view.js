// Puts the screen in the window, in one of three ways: for a mouse, for a thumb, or as plain text.

import { showButtons, showThumbButtons } from "./buttons.js";
import { byId, setText, word } from "./dom.js";
import { Gestures } from "./gestures.js";
import * as layout from "./layout.js";
import { Pane } from "./pane.js";
import { COLOURS } from "./shapes.js";

const PLAIN_LETTER = 9.7; // pixels across

export class View {
	#way;
	#cells;
	#stage = byId("stage");
	#head;
	#page;
	#gestures;
	#title = "";
	/** @type {Point | null} Where the zoom button zooms to. */
	#lastTap = null;

	/**
	 * @param {Way} way @param {Cells} cells
	 * @param {TakesCell} click @param {TakesText} press
	 */
	constructor(way, cells, click, press) {
		this.#way = way;
		this.#cells = cells;
		this.#head = new Pane(byId("head"), click);
		this.#page = new Pane(byId("page"), click);
		this.#gestures = new Gestures(this.#stage, () => this.show(), press);
		this.#stage.addEventListener("click", ({ x, y }) => (this.#lastTap = { x, y }));
		this.#stage.addEventListener("scroll", () => this.#fadeFoot());
		document.body.classList.add(way);
	}

	/** The columns and rows that the window has room for. */
	size() {
		const { width, height } = roomIn(document.documentElement);
		if (this.#way === "thumb") return layout.sizeForThumb({ width, height });
		if (this.#way === "plain") return { columns: Math.floor(width / PLAIN_LETTER), rows: 24 };
		return layout.sizeForMouse({ width, height: height - byId("more").offsetHeight });
	}

	show() {
		const cells = this.#cells;
		const { title, keys, lines, has_login_form } = cells.controls;
		if (!keys) return; // nothing has come yet
		this.#showWords();
		document.body.classList.toggle("at-login", has_login_form);
		const stage = this.#stage;
		if (this.#way === "thumb") {
			this.#gestures.follow(layout.zoomForThumb(cells, roomIn(stage)));
			showThumbButtons(cells.controls, this.#gestures.zoomWord);
		} else {
			showButtons(keys.map((hint) => [hint]));
		}

		if (this.#way === "plain") setText(byId("lines"), lines.join("\n"));
		else if (has_login_form) this.#page.show(cells, layout.planForArt(cells, roomIn(stage)));
		else if (this.#way === "mouse") this.#showForMouse();
		else this.#showForThumb();

		// A board's title also changes when somebody comes to watch.
		const isAnother = title !== this.#title && this.#gestures.zoomWord !== "zoom_out";
		if (isAnother) stage.scrollTo((stage.scrollWidth - stage.clientWidth) / 2, 0);
		this.#title = title;
		this.#fadeFoot();
	}

	switchZoom() {
		this.#gestures.switchZoom(this.#lastTap ?? { x: innerWidth / 2, y: innerHeight / 2 });
	}

	/** Shows that there is more to scroll to. */
	#fadeFoot() {
		const { scrollHeight, scrollTop, clientHeight, classList } = this.#stage;
		classList.toggle("goes-on", scrollHeight - scrollTop - clientHeight > 8);
	}

	#showWords() {
		const { language, title, notice, turn_waits, message } = this.#cells.controls;
		document.documentElement.lang = language;
		const turn = turn_waits ? `● ${word("your_turn")}` : "";
		document.title = [turn, title, "flutdoor"].filter(Boolean).join(" · ");
		setText(byId("title"), title || "flutdoor");
		setText(byId("notice"), notice);
		setText(byId("message"), message?.text ?? "");
		byId("message").style.color = COLOURS[message?.ink ?? 0];
	}

	#showForMouse() {
		const plan = layout.planForMouse(this.#cells, roomIn(this.#stage));
		this.#page.show(this.#cells, plan);
		// The text field lies over the prompt's row.
		const { style } = byId("field");
		style.setProperty("--cell", `${plan.cellWidth}px`);
		style.setProperty("--top", `${(this.#cells.controls.cursor?.[1] ?? 0) * plan.cellHeight}px`);
		style.setProperty("--row", `${plan.cellHeight}px`);
	}

	#showForThumb() {
		const cells = this.#cells;
		byId("head").hidden = !cells.controls.title;
		this.#head.show(cells, layout.planForTitleBar(cells, roomIn(this.#stage)));
		this.#page.show(cells, layout.planForThumb(cells, roomIn(this.#stage), this.#gestures.zoom));
	}
}

/** @param {Element} parent */
const roomIn = (parent) => ({ width: parent.clientWidth, height: parent.clientHeight });
