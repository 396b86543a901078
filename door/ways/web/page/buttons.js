// The keys of the moment as buttons, for a thumb or a screen reader.

import { byId, element, replaceIfChanged, word } from "./dom.js";

/** @type {Record<string, string>} */
const ARROWS = { home: "⇤", left: "←", up: "↑", down: "↓", right: "→", end: "⇥", enter: "↵" };
const ALWAYS_LAST = ["enter", "escape", "q", "?"]; // so that a thumb finds them in the same place

/** @param {TakesText} press also takes "more" and "zoom" */
export function setUpButtons(press) {
	for (const parent of [byId("keys"), byId("more-keys"), byId("arrows")]) {
		parent.addEventListener("click", ({ target }) => {
			const button = target instanceof Element && target.closest("button");
			if (button) press(button.value);
		});
	}
}

/** @param {Controls} controls @param {string} zoomWord "" unless a board can be zoomed */
export function showThumbButtons({ keys, more_keys, has_list }, zoomWord) {
	/** @param {string} wanted */
	const named = (wanted) => keys.filter(({ key }) => key === wanted);
	/** @type {Button[][]} A group stays on one line. */
	const groups = keys.filter(({ key }) => !ALWAYS_LAST.includes(key)).map((hint) => [hint]);
	const isQuestion = !named("q").length;
	if (has_list && !isQuestion) groups.push([arrow("up"), arrow("down")]); // to choose a row without opening it
	if (zoomWord) groups.push([{ key: "zoom", label: word(zoomWord) }]);
	const help = named("?").map((hint) => ({ ...hint, sign: "?" }));
	const more = { key: "more", label: word("more"), sign: "⋯" };
	groups.push([...named("enter"), ...named("escape"), ...named("q"), ...help, more]);
	showButtons(groups);
	replaceIfChanged(byId("more-keys"), more_keys, make);
	replaceIfChanged(byId("arrows"), Object.keys(ARROWS).map(arrow), make);
}

/** @param {Button[][]} groups */
export function showButtons(groups) {
	replaceIfChanged(byId("keys"), groups, (group) => element("span", {}, ...group.map(make)));
}

/** @param {string} key */
const arrow = (key) => ({ key, label: word(key), sign: ARROWS[key] });

/** @param {Button} button */
function make({ key, label, shown = "", sign }) {
	if (sign) return element("button", { value: key, className: "sign", ariaLabel: label }, sign);
	return element("button", { value: key }, element("kbd", {}, shown), ` ${label}`);
}
