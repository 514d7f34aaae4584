// Questions to the server, which does all the solving.

import { text } from "./language.js";

/** The server's answer, or an error whose message can be shown. */
export async function ask(route, question, signal) {
  let response, answer;
  try {
    const isFile = question instanceof Blob;
    const headers = { "Content-Type": `application/${isFile ? "octet-stream" : "json"}` };
    const body = isFile ? question : JSON.stringify(question);
    response = await fetch(`api/${route}`, { method: "POST", headers, body, signal });
    answer = await response.json();
  } catch {
    throw new Error(text.failures[response ? 500 : "offline"]);
  }
  signal?.throwIfAborted();
  if (!response.ok) throw new Error(text.failures[response.status] ?? answer.error);
  return answer;
}

/** A place for one piece of work at a time. New work drops the old, and the server stops it. */
export class Errand {
  #controller = null;

  get busy() {
    return this.#controller !== null;
  }

  cancel() {
    this.#controller?.abort();
    this.#controller = null;
  }

  /** Run `work(ask)`, and then `after(failure)` unless it was dropped. Failure is "" or a text. */
  async run(work, after) {
    this.cancel();
    const { signal } = (this.#controller = new AbortController());
    let failure = "";
    try {
      await work((route, question) => ask(route, question, signal));
    } catch (error) {
      failure = error.message;
    }
    if (signal.aborted) return;
    this.#controller = null;
    after(failure);
  }
}
