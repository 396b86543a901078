// Fingers on the page: a swipe turns it, and a board with small fields can be pinched larger.
// Panning is the browser's own scrolling.

import { clamp } from "./layout.js";

const SWIPE = 60; // pixels
const BARELY = 1.05; // a zoom that hides no more than the margins, so it is always on

export class Gestures {
	#stage;
	#redraw;
	#zoom = 1;
	#forThumb = 1;
	#start = { x: 0, y: 0, spread: 0, zoom: 1 };

	/** @param {HTMLElement} stage @param {() => void} redraw at once @param {TakesText} press */
	constructor(stage, redraw, press) {
		this.#stage = stage;
		this.#redraw = redraw;
		stage.addEventListener("touchstart", ({ touches }) => {
			this.#start = { ...measure(touches), zoom: this.#zoom };
		});
		stage.addEventListener("touchmove", (event) => this.#pinch(event), { passive: false });
		stage.addEventListener("touchend", ({ changedTouches }) => {
			const end = measure(changedTouches);
			const across = end.x - this.#start.x;
			const isSwipe = Math.abs(across) > SWIPE + 2 * Math.abs(end.y - this.#start.y) && !this.#start.spread;
			if (isSwipe && this.#forThumb === 1) press(across < 0 ? "page down" : "page up");
		});
	}

	get zoom() {
		return this.#canZoom ? this.#zoom : this.#forThumb;
	}

	/** For the button that switches the zoom, if the screen has one. */
	get zoomWord() {
		if (!this.#canZoom) return "";
		return this.#zoom > BARELY ? "zoom_out" : "zoom_in";
	}

	get #canZoom() {
		return this.#forThumb > BARELY;
	}

	/** @param {number} forThumb the zoom that the screen needs */
	follow(forThumb) {
		if (forThumb !== this.#forThumb) this.#zoom = 1;
		this.#forThumb = forThumb;
		this.#stage.classList.toggle("pinched", this.#canZoom);
	}

	/** @param {Point} point in the window; it stays where it is */
	switchZoom(point) {
		this.#zoomAt(this.#zoom > BARELY ? 1 : this.#forThumb * BARELY, point);
	}

	/** @param {TouchEvent} event */
	#pinch(event) {
		const now = measure(event.touches);
		if (!this.#canZoom || !now.spread || !this.#start.spread) return;
		event.preventDefault();
		this.#zoomAt(clamp((this.#start.zoom * now.spread) / this.#start.spread, 1, 1.25 * this.#forThumb), now);
	}

	/** @param {number} zoom @param {Point} point */
	#zoomAt(zoom, point) {
		const stage = this.#stage;
		const corner = stage.getBoundingClientRect();
		const [x, y] = [point.x - corner.left, point.y - corner.top];
		const growth = zoom / this.#zoom;
		const [left, top] = [(stage.scrollLeft + x) * growth - x, (stage.scrollTop + y) * growth - y];
		this.#zoom = zoom;
		this.#redraw();
		stage.scrollTo(left, top);
	}
}

/** The middle of one or two fingers, and how far they are apart. @param {TouchList} touches */
function measure(touches) {
	const [one, other = one] = touches;
	const spread = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
	return { x: (one.clientX + other.clientX) / 2, y: (one.clientY + other.clientY) / 2, spread };
}
