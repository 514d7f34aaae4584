// Questions to the server, which does all the solving.

import { language, text } from "starcage/language.js";

// Seconds after which no answer will come: the server's own limit, and time to queue and to send.
const PATIENCE = Number(document.querySelector("meta[name=time-limit]")?.content) + 15;

let answerer = askServer;

/** For a page without a server. */
export function answerLocally(answer) {
  answerer = answer;
}

/** The answer, or an error whose message can be shown. Its `cause` is the server's refusal. */
export async function ask(route, question, signal) {
  const answer = await answerer(route, question, signal);
  signal?.throwIfAborted();
  return answer;
}

async function askServer(route, question, signal) {
  const late = new AbortController();
  const timer = PATIENCE < 1e6 && setTimeout(() => late.abort(), 1000 * PATIENCE);
  let response, answer;
  try {
    const isFile = question instanceof Blob;
    const address = new URL(`api/${route}`, location.href);
    if (isFile) address.searchParams.set("language", language);
    response = await fetch(address, {
      method: "POST",
      headers: { "Content-Type": `application/${isFile ? "octet-stream" : "json"}` },
      body: isFile ? question : JSON.stringify({ ...question, language }),
      signal: AbortSignal.any([late.signal, signal ?? []].flat()),
    });
    answer = await response.json();
  } catch {
    throw failure(() => text.failures[response ? 500 : "offline"]);
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return answer;
  const words = () => text.failures[response.status] ?? answer.error ?? text.failures[500];
  throw failure(words, response.status === 400 ? answer : undefined);
}

/** An error whose message follows the page's language. */
function failure(words, cause) {
  return Object.defineProperty(new Error("", { cause }), "message", { get: words });
}

/** A place for one piece of work at a time. New work drops the old, and the server stops it. */
export class Errand {
  /** The error that ended the last work, or null. */
  failure = null;
  /** After a failure that was not the question's fault, does the work again. */
  retry = null;
  #controller = null;

  get busy() {
    return this.#controller !== null;
  }

  cancel() {
    this.#controller?.abort();
    this.#controller = this.failure = this.retry = null;
  }

  /** Run `work(ask)`, and then `after()` unless it was dropped. */
  async run(work, after) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    let failure = null;
    try {
      await work((route, question) => ask(route, question, signal));
    } catch (error) {
      failure = error;
    }
    if (signal.aborted) return;
    this.#controller = null;
    this.failure = failure;
    if (failure && !failure.cause) this.retry = () => this.run(work, after);
    after();
  }
}
