// flutdoor's web page is a terminal. The server sends the same screens as to any other, with what the page
// needs to offer buttons and fields, and the page sends back keys and clicks. It knows nothing of the games.
// This file joins the parts.

import { Address, copyAddress } from "./address.js";
import { setUpButtons } from "./buttons.js";
import { Cells } from "./cells.js";
import { Connection } from "./connection.js";
import { byId, Kept, setText, useWords, word } from "./dom.js";
import { Field } from "./field.js";
import { clickCode, codeOf, keyOf, pasteCode } from "./keys.js";
import { setUpLogin, showLogin } from "./login.js";
import { View } from "./view.js";

const TERMINALS = { mouse: "browser", thumb: "browser-touch", plain: "browser-plain" };
const ASK_CURSOR = "\x1b[6n";
const CURSOR_REPORT = "\x1b[1;1R"; // only the moment of the answer matters
const BELL = "\x07";
const COPIED_FOR = 2000; // milliseconds
const WHEEL_STEP = 100; // pixels

const wantsPlain = new Kept("localStorage", "plain");
const way = chooseWay();
const cells = new Cells();
const view = new View(way, cells, (x, y) => type(clickCode(x, y)), press);
const field = new Field(type, way !== "plain");
const connection = new Connection({
	greeting: () => ({ terminal: TERMINALS[way], link: address.link, ...view.size() }),
	output: takeOutput,
	place: (link) => {
		address.setLink(link);
		showSoon();
	},
	state: (state) => {
		lineState = state;
		showSoon();
	},
});
const address = new Address(
	() => connection.type(codeOf("escape")),
	() => connection.callAfresh(),
);

let lineState = "open";
let wantsKeyboard = false;
let isShowDue = false;
let askedSize = "";
let wheelTurned = 0;

function chooseWay() {
	if (wantsPlain.get()) return "plain";
	return matchMedia("(pointer: coarse)").matches ? "thumb" : "mouse";
}

// From the server.

/** @param {string} text */
function takeOutput(text) {
	if (text === ASK_CURSOR) return connection.type(CURSOR_REPORT);
	if (text === BELL) return ring();
	const update = JSON.parse(text);
	cells.apply(update);
	if (update.words) useWords(update.words);
	address.noteScreen(cells.controls.is_top);
	showSoon();
}

/** Once for all that has arrived together. A hidden tab gets no frames, but its title must follow. */
function showSoon() {
	if (isShowDue) return;
	isShowDue = true;
	if (document.hidden) queueMicrotask(show);
	else requestAnimationFrame(show);
}

function show() {
	isShowDue = false;
	const { prompt, has_login_form, is_signed_in } = cells.controls;
	const hasEnded = lineState !== "open" && lineState !== "reconnecting";
	const asksLogin = has_login_form && !hasEnded;
	const takesKeys = !has_login_form && !hasEnded;
	document.body.dataset.line = hasEnded ? "ended" : lineState;
	byId("line").hidden = lineState === "open";
	setText(byId("line-text"), word(lineState));
	byId("copy-link").hidden = !address.link || has_login_form;
	byId("sign-out").hidden = !connection.isRemembered && !(is_signed_in && !hasEnded);
	byId("keyboard").hidden = way !== "thumb" || !takesKeys;
	setText(byId("switch-layout"), word(way === "plain" ? "full_layout" : "plain_layout"));
	showLogin(asksLogin, way !== "thumb");
	field.show(takesKeys ? prompt : null, takesKeys && (way === "plain" || wantsKeyboard));
	if (way === "plain" && takesKeys && document.activeElement === document.body) field.focus();
	view.show();
}

function ring() {
	if (!navigator.userActivation?.hasBeenActive) return; // a browser allows no sound before that
	const sound = new AudioContext();
	const tone = new OscillatorNode(sound, { frequency: 880 });
	tone.connect(new GainNode(sound, { gain: 0.08 })).connect(sound.destination);
	tone.onended = () => sound.close();
	tone.start();
	tone.stop(0.12);
}

// From the caller.

/** @param {string} codes */
function type(codes) {
	address.noteInput();
	connection.type(codes);
}

/** @param {string} key */
function press(key) {
	if (key === "more") document.body.classList.toggle("has-more");
	else if (key === "zoom") view.switchZoom();
	else field.press(key);
	showSoon();
}

function followWindow() {
	// An iPhone's keyboard covers the page where Android's shrinks it.
	if (visualViewport?.scale === 1) {
		document.body.style.height = `${visualViewport.height}px`;
		scrollTo(0, 0);
	}
	const size = view.size();
	const isKeyboardUp = way === "thumb" && document.activeElement instanceof HTMLInputElement;
	if (!isKeyboardUp && JSON.stringify(size) !== askedSize) {
		askedSize = JSON.stringify(size);
		connection.tell("size", size);
	}
	showSoon();
}

function switchLayout() {
	wantsPlain.set(way === "plain" ? "" : "yes");
	location.reload();
}

/** @param {string} id @param {() => void} act */
function onClick(id, act) {
	byId(id).addEventListener("click", () => {
		byId(id).blur();
		document.body.classList.remove("has-more");
		act();
	});
}

addEventListener("keydown", (event) => {
	const key = keyOf(event);
	const isForAnElement = event.target !== document.body || cells.controls.has_login_form;
	if (!key || isForAnElement) return;
	event.preventDefault();
	if (document.body.dataset.line === "ended" && key === "enter") connection.call();
	else type(codeOf(key));
});
addEventListener("paste", ({ target, clipboardData }) => {
	if (!(target instanceof HTMLInputElement)) type(pasteCode(clipboardData?.getData("text") ?? ""));
});
addEventListener("mousedown", (event) => {
	// A button that took the focus would close a phone's keyboard, and swallow the next keys.
	if (event.target instanceof Element && event.target.closest("button")) event.preventDefault();
});
addEventListener("wheel", ({ deltaY, ctrlKey }) => {
	if (way !== "mouse" || ctrlKey) return;
	wheelTurned += deltaY;
	if (Math.abs(wheelTurned) < WHEEL_STEP) return;
	type(codeOf(wheelTurned > 0 ? "down" : "up"));
	wheelTurned = 0;
});
addEventListener("resize", followWindow);
visualViewport?.addEventListener("resize", followWindow);
document.addEventListener("visibilitychange", show);
byId("field").addEventListener("focusout", () => {
	wantsKeyboard = false;
	showSoon();
});
onClick("keyboard", () => {
	wantsKeyboard = true;
	field.focus();
});
byId("copy-link").addEventListener("click", async () => {
	await copyAddress();
	setText(byId("copy-link"), word("copied"));
	setTimeout(useWords, COPIED_FOR);
});
onClick("sign-out", () => {
	address.setLink("");
	connection.signOut();
});
onClick("call-again", () => connection.call());
onClick("switch-layout", switchLayout);
onClick("to-plain", switchLayout);
onClick("stage", showSoon);
onClick("more-keys", showSoon);
onClick("notice", () => press("go"));
setUpButtons(press);
setUpLogin(connection);
useWords();
connection.call();
