// The socket to the server, which comes back by itself after a dropped line or a phone's sleep.
// Screens and keys are binary messages. The text messages are those of door/ways/web/messages.py.

import { Kept } from "./dom.js";

const PING_EVERY = 40_000; // milliseconds; proxies cut a quiet socket
const ANSWER_WITHIN = 5000;
const FIRST_RETRY = 250;
const LATEST_RETRY = 10_000;
const FOR_GOOD = 1000; // close codes
const FOR_NOW = 4000;
const TIME_OUTS = ["idle", "login"];

export class Connection {
	#listener;
	/** @type {WebSocket | null} */
	#socket = null;
	#resume = new Kept("sessionStorage", "resume");
	#device = new Kept("localStorage", "device");
	#signsOut = false;
	#callsWhenSeen = false;
	#retryAfter = FIRST_RETRY;
	#timer = 0; // for the next try, or for giving up on an answer

	/** @param {Listener} listener */
	constructor(listener) {
		this.#listener = listener;
		setInterval(() => this.#ping(), PING_EVERY);
		addEventListener("online", () => this.#wake());
		document.addEventListener("visibilitychange", () => this.#wake());
	}

	get isRemembered() {
		return this.#device.get() !== "";
	}

	/** Resumes the call, if the server still holds it. */
	call() {
		this.#drop(FOR_NOW);
		this.#callsWhenSeen = false;
		const socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}`, "flutdoor");
		socket.binaryType = "arraybuffer";
		socket.onopen = () => this.#greet();
		socket.onmessage = ({ data }) => this.#receive(data);
		socket.onclose = () => this.#retry();
		this.#socket = socket;
		this.#timer = setTimeout(() => this.#retry(), 2 * ANSWER_WITHIN);
	}

	callAfresh() {
		this.#drop(FOR_GOOD);
		this.#resume.set("");
		this.call();
	}

	signOut() {
		this.#signsOut = true;
		this.call();
	}

	/** Keys are dropped while the line is down: their screen may be gone. @param {string} codes */
	type(codes) {
		this.#send(new TextEncoder().encode(codes));
	}

	/** @param {string} type @param {object} facts */
	tell(type, facts = {}) {
		this.#send(JSON.stringify({ type, ...facts }));
	}

	/** @param {string | BufferSource} message */
	#send(message) {
		if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(message);
	}

	#greet() {
		const tokens = { resume: this.#resume.get(), device: this.#device.get(), sign_out: this.#signsOut };
		this.tell("hello", { ...this.#listener.greeting(), ...tokens, language: navigator.language });
	}

	/** @param {string | ArrayBuffer} data */
	#receive(data) {
		clearTimeout(this.#timer);
		if (typeof data !== "string") return this.#listener.output(new TextDecoder().decode(data));
		const message = JSON.parse(data);
		if (message.type === "welcome") this.#welcome(message.resume);
		if (message.type === "device") this.#device.set(message.token);
		if (message.type === "place") this.#listener.place(message.link);
		if (message.type === "end") this.#end(message.reason);
	}

	/** @param {string} resume */
	#welcome(resume) {
		if (this.#signsOut) this.#device.set("");
		this.#signsOut = false;
		this.#retryAfter = FIRST_RETRY;
		this.#resume.set(resume);
		this.#listener.state("open");
	}

	/** @param {string} reason */
	#end(reason) {
		this.#resume.set("");
		if (reason === "server_down") return this.#retry();
		this.#drop(FOR_GOOD);
		this.#callsWhenSeen = TIME_OUTS.includes(reason) && document.hidden;
		this.#listener.state(reason);
	}

	#retry() {
		this.#drop(FOR_NOW);
		this.#callsWhenSeen = true;
		this.#listener.state("reconnecting");
		this.#timer = setTimeout(() => this.call(), this.#retryAfter);
		this.#retryAfter = Math.min(2 * this.#retryAfter, LATEST_RETRY);
	}

	#wake() {
		if (document.hidden) return;
		if (this.#callsWhenSeen) this.call();
		else this.#ping();
	}

	/** A socket that died in its sleep still looks open. */
	#ping() {
		if (this.#socket?.readyState !== WebSocket.OPEN) return;
		this.tell("ping");
		clearTimeout(this.#timer);
		this.#timer = setTimeout(() => this.#retry(), ANSWER_WITHIN);
	}

	/** @param {number} code */
	#drop(code) {
		clearTimeout(this.#timer);
		const socket = this.#socket;
		this.#socket = null;
		if (!socket) return;
		socket.onopen = socket.onmessage = socket.onclose = null;
		socket.close(code);
	}
}
