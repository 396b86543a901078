// The open text field is a real input, so that phones' keyboards, accents and password managers work.
// Android's keyboards name no keys and rewrite whole words, so we send how the text has changed.

import { byId, setText, word } from "./dom.js";
import { codeOf, keyOf, pasteCode } from "./keys.js";

const QUIET = 400; // milliseconds without typing, after which the server's text is the truth
const PASSED_ON = ["escape", "up", "down", "page up", "page down", "go"];
const PASSED_ON_IF_EMPTY = ["backspace", "left", "home", "end"];

export class Field {
	#form = byId("field");
	#input = /** @type {HTMLInputElement} */ (byId("field-text"));
	#type;
	/** @type {Prompt | null} */
	#prompt = null;
	#sent = "";
	#isComposing = false;
	#timer = 0;

	/** @param {TakesText} type @param {boolean} takesTab */
	constructor(type, takesTab) {
		this.#type = type;
		const input = this.#input;
		input.addEventListener("input", () => this.#sendChange());
		input.addEventListener("compositionstart", () => (this.#isComposing = true));
		input.addEventListener("compositionend", () => (this.#isComposing = false));
		input.addEventListener("keydown", (event) => {
			const key = keyOf(event);
			if (!this.#isForTheScreen(key) && !(takesTab && key === "tab")) return;
			event.preventDefault();
			this.press(key);
		});
		this.#form.addEventListener("submit", (event) => {
			event.preventDefault();
			this.press("enter");
		});
	}

	/** @param {Prompt | null} prompt @param {boolean} isWanted also where no text field is open */
	show(prompt, isWanted) {
		const field = prompt?.field ?? "";
		const isAnother = field !== (this.#prompt?.field ?? "");
		this.#prompt = prompt;
		this.#form.hidden = !field && !isWanted;
		setText(byId("field-label"), prompt?.label ?? word("type_here"));
		if (isAnother) this.#open(field, prompt?.is_secret ?? false);
		if (!this.#timer) this.#follow();
	}

	/** An iPhone opens its keyboard only if a touch led here. Otherwise the caller taps the field. */
	focus() {
		this.#form.hidden = false;
		this.#input.focus();
	}

	/** A key that does not type, from the keyboard or a button. @param {string} key */
	press(key) {
		this.#type(codeOf(key));
		this.#isComposing = false; // the key may change the text, as Tab completes a name
		if (key === "enter" || key === "escape") this.#setText("");
		this.#followWhenQuiet();
	}

	/** @param {string} field @param {boolean} isSecret */
	#open(field, isSecret) {
		const input = this.#input;
		input.type = isSecret ? "password" : "text";
		input.autocomplete = "off";
		if (isSecret) input.autocomplete = field === "old_password" ? "current-password" : "new-password";
		input.inputMode = field === "number" ? "numeric" : "text";
		input.autocapitalize = field ? "sentences" : "none";
		this.#setText("");
		if (field) this.focus();
	}

	/** @param {string} key */
	#isForTheScreen(key) {
		const { value, selectionStart } = this.#input;
		if (key === "right") return selectionStart === value.length;
		return PASSED_ON.includes(key) || (PASSED_ON_IF_EMPTY.includes(key) && !value);
	}

	#sendChange() {
		const [old, text] = [this.#sent, this.#input.value];
		const added = [...text.slice(old.length)];
		const removed = [...old.slice(text.length)];
		if (text.startsWith(old)) this.#type(added.length > 1 ? pasteCode(added.join("")) : added.join(""));
		else if (old.startsWith(text)) this.#type(codeOf("backspace").repeat(removed.length));
		else this.#type(codeOf("clear line") + pasteCode(text));
		this.#sent = text;
		this.#followWhenQuiet();
	}

	#followWhenQuiet() {
		clearTimeout(this.#timer);
		this.#timer = setTimeout(() => {
			this.#timer = 0;
			this.#follow();
		}, QUIET);
	}

	/** The server may have cut the text, or completed it. Of a secret it sends only stars. */
	#follow() {
		if (!this.#isComposing && !this.#prompt?.is_secret) this.#setText(this.#prompt?.text ?? "");
	}

	/** @param {string} text */
	#setText(text) {
		this.#sent = text;
		if (this.#input.value !== text) this.#input.value = text;
	}
}
