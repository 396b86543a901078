// Small helpers for the document, for the browser's storage, and for the page's own words.

/** @type {WeakMap<Element, string>} */
const shownIn = new WeakMap();

/** @param {string} id */
export function byId(id) {
	return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties = {}, ...children) {
	const made = Object.assign(document.createElement(tag), properties);
	made.append(...children);
	return made;
}

/**
 * A button that is replaced under a finger loses its tap, so children stay while their items do.
 * @template Item
 * @param {Element} parent @param {Item[]} items @param {(item: Item) => Element} make
 */
export function replaceIfChanged(parent, items, make) {
	const description = JSON.stringify(items);
	if (shownIn.get(parent) === description) return;
	shownIn.set(parent, description);
	parent.replaceChildren(...items.map(make));
}

/** The same text again would be read aloud again. @param {Element} target @param {string} text */
export function setText(target, text) {
	if (target.textContent !== text) target.textContent = text;
}

/** One text in the browser's storage. Where that is switched off, it lasts as long as the page. */
export class Kept {
	#value = "";
	#storage;
	#name;

	/** @param {"localStorage" | "sessionStorage"} storage @param {string} name */
	constructor(storage, name) {
		this.#storage = storage;
		this.#name = `flutdoor ${location.pathname} ${name}`;
	}

	get() {
		try {
			return window[this.#storage].getItem(this.#name) ?? this.#value;
		} catch {
			return this.#value;
		}
	}

	/** @param {string} value */
	set(value) {
		try {
			window[this.#storage].setItem(this.#name, value);
		} catch {
			this.#value = value;
		}
	}
}

// The server sends the words in the caller's language. They are kept for when it cannot be reached.
const keptWords = new Kept("localStorage", "words");
/** @type {Record<string, string>} */
let words = JSON.parse(keptWords.get() || '{"reconnecting": "Calling...", "busy": "All lines are busy."}');

/** @param {string} name */
export function word(name) {
	return words[name] ?? "";
}

/** @param {Record<string, string>} latest */
export function useWords(latest = words) {
	words = latest;
	keptWords.set(JSON.stringify(words));
	for (const target of document.querySelectorAll("[data-word]")) {
		const text = word(target.getAttribute("data-word") ?? "");
		if (text) setText(target, text);
	}
}
