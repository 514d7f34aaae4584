// Small helpers for the document. Text only ever enters it as text nodes.

export const $ = (id) => document.getElementById(id);

/** A new element. An attribute that holds a function, such as `click`, is a listener. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

/** Show a text, or hide its element if there is none. A screen reader hears each text once. */
export function write(node, text) {
  node.hidden = !text;
  if (node.textContent !== (text || "")) node.textContent = text || "";
}

/** Show or hide a panel. One that appears is brought into view, after what goes with it. */
export function present(node, isShown, companion) {
  const appears = isShown && node.hidden;
  node.hidden = !isShown;
  if (!appears) return;
  queueMicrotask(() => {
    for (const one of [companion, node]) one?.scrollIntoView({ block: "nearest" });
  });
}

/** Say why an errand failed, with a button if another try may help. */
export function showFailure(node, errand, redraw, message = errand.failure?.message) {
  const [words, button] = node.children;
  node.hidden = !message;
  write(words, message);
  button.hidden = !errand.retry;
  button.onclick = () => {
    errand.retry();
    redraw();
  };
}

/** One button for each `[value, caption]`. Buttons that stay are kept, and so is the focus. */
export function showChoices(group, choices, chosen) {
  if (group.dataset.choices !== JSON.stringify(choices)) {
    group.dataset.choices = JSON.stringify(choices);
    group.replaceChildren(...choices.map(([value, text]) => element("button", { value }, text)));
  }
  if (chosen === undefined) return;
  for (const button of group.children) button.ariaPressed = button.value === String(chosen);
}

/** An option for each usual value, and for the chosen one. */
export function showOptions(select, usual, chosen, caption) {
  const options = [...new Set([...usual, chosen])].map((value) => [String(value), caption(value)]);
  if (String(options) !== String([...select.options].map(({ value, text }) => [value, text]))) {
    select.replaceChildren(...options.map(([value, text]) => element("option", { value }, text)));
  }
  select.value = chosen;
}

export function onChoice(group, choose) {
  group.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement) choose(target.value);
  });
}

/** Listen for keys in a view, but not in its text fields. `handle` says if it used the key. */
export function onKey(view, handle) {
  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches("textarea, select, input:not([type=checkbox])");
    if (view.hidden || typing || $("question").open || event.defaultPrevented) return;
    if (handle(event)) event.preventDefault();
  });
}

/** "undo", "redo", or null for any other key. */
export function historyKey({ key, ctrlKey, metaKey, shiftKey }) {
  if (!ctrlKey && !metaKey) return null;
  return { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()] ?? null;
}

export function isShortcut(event) {
  return (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
}

export function isConfirmed(question, yes) {
  const dialog = $("question");
  $("question-text").textContent = question;
  $("question-yes").textContent = yes;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

let noticeWords = () => "";

export const translateNotice = () => ($("notice-text").textContent = noticeWords());

/** A message above the view, until it is closed. `words()` gives its text; `action` is a button. */
export function notify(words, action = "") {
  noticeWords = words;
  translateNotice();
  $("notice-action").replaceChildren(action);
  $("notice").hidden = false;
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
