// The forms for logging in and signing up. screens/account/login_form.py reads what they send.

import { byId, word } from "./dom.js";
import { pasteCode } from "./keys.js";

/** @import {Connection} from "./connection.js" */

const section = byId("login");
const logIn = /** @type {HTMLFormElement} */ (byId("log-in"));
const signUp = /** @type {HTMLFormElement} */ (byId("sign-up"));
const remember = /** @type {HTMLInputElement} */ (byId("remember"));

/** @param {Connection} connection */
export function setUpLogin(connection) {
	byId("log-in-tab").addEventListener("click", () => switchForms(signUp, logIn));
	byId("sign-up-tab").addEventListener("click", () => switchForms(logIn, signUp));
	signUp.addEventListener("input", () => {
		const differ = signUp.again.value !== signUp.password.value;
		signUp.again.setCustomValidity(differ ? word("differ") : "");
	});
	section.addEventListener("submit", (event) => {
		event.preventDefault();
		const form = /** @type {HTMLFormElement} */ (event.target);
		const purpose = form === signUp ? "sign up" : "log in";
		connection.tell("remember", { wanted: remember.checked });
		connection.type(pasteCode([purpose, form.username.value, form.password.value].join("\n")));
	});
}

/** @param {boolean} isWanted @param {boolean} takesFocus which would open a phone's keyboard */
export function showLogin(isWanted, takesFocus) {
	if (isWanted !== section.hidden) return;
	section.hidden = !isWanted; // a form that goes away tells a password manager that it has worked
	if (!isWanted) {
		logIn.reset();
		signUp.reset();
		return;
	}
	showOnly(logIn);
	if (takesFocus) logIn.username.focus();
}

/** @param {HTMLFormElement} from @param {HTMLFormElement} to */
function switchForms(from, to) {
	to.username.value ||= from.username.value;
	showOnly(to);
	to.username.focus();
}

/** @param {HTMLFormElement} shown */
function showOnly(shown) {
	for (const form of [logIn, signUp]) {
		form.hidden = form !== shown;
		byId(`${form.id}-tab`).ariaPressed = String(form === shown);
	}
}
