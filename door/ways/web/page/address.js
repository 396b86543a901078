// The address bar names the caller's place, and the browser's Back leaves a screen.
//
// Browsers skip history entries that no click or key has led to. So below the main menu each input
// leaves a spare entry, Back uses one up, and at the menu the rest are given back.

const MOST_ENTRIES = 8; // more than screens are ever nested

export class Address {
	link = location.hash.slice(1);
	#depth = Number(history.state?.depth ?? 0);
	#isTop = true;
	#hadInput = false;
	#isGivingBack = false;

	/** @param {() => void} goBack @param {() => void} openLink for one typed in the address bar */
	constructor(goBack, openLink) {
		this.setLink(this.link);
		addEventListener("popstate", ({ state }) => {
			const wentBack = state && state.depth < this.#depth && !this.#isGivingBack;
			this.#depth = state?.depth ?? 0;
			this.#isGivingBack = this.#hadInput = false;
			this.setLink(state ? this.link : location.hash.slice(1));
			if (!state) openLink();
			else if (wentBack && !this.#isTop) goBack();
		});
	}

	/** @param {string} link */
	setLink(link) {
		this.link = link;
		history.replaceState({ depth: this.#depth }, "", link ? `#${link}` : location.pathname);
	}

	noteInput() {
		this.#hadInput = true;
	}

	/** @param {boolean} isTop */
	noteScreen(isTop) {
		this.#isTop = isTop;
		if (this.#isGivingBack) return;
		if (isTop && this.#depth > 0) {
			this.#isGivingBack = true;
			history.go(-this.#depth);
		} else if (!isTop && this.#hadInput && this.#depth < MOST_ENTRIES) {
			this.#hadInput = false;
			this.#depth += 1;
			history.pushState({ depth: this.#depth }, "");
		}
	}
}

/** The clipboard's own interface is missing without https. */
export async function copyAddress() {
	if (navigator.clipboard) return navigator.clipboard.writeText(location.href);
	/** @param {ClipboardEvent} event */
	const fill = (event) => {
		event.preventDefault();
		event.clipboardData?.setData("text/plain", location.href);
	};
	document.addEventListener("copy", fill, { once: true });
	document.execCommand("copy");
}
