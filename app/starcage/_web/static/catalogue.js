// @ts-check
// The page's section of the catalogue, which the HTML holds in every language.
//
//   "empty_cell": "empty"                      text.emptyCell
//   "marks.given": "given"                     text.marks.given
//   "star_count": "{stars:# star|# stars}"     text.starCount({ stars: 2 })

/** @typedef {Record<string, any>} Texts Strings, functions of an entry's values, and groups. */

const BLANK = /\{(\w+)(?::([^|}]*)\|([^}]*))?\}/g;

/** @type {Record<string, Record<string, string>>} */
const sections = JSON.parse(document.getElementById("catalogue")?.textContent ?? "");

/** By language. */
export const TEXTS = Object.fromEntries(
  Object.entries(sections).map(([language, entries]) => [language, textsOf(entries)]),
);

/** @param {Record<string, string>} entries */
function textsOf(entries) {
  /** @type {Texts} */
  const texts = {};
  for (const [key, template] of Object.entries(entries)) {
    const [name, member] = key.replace(/_(.)/g, (_, letter) => letter.toUpperCase()).split(".");
    const text = template.includes("{") ? filled.bind(null, template) : template;
    texts[name] = member ? { ...texts[name], [member]: text } : text;
  }
  return texts;
}

/**
 * @param {string} template
 * @param {Record<string, string | number>} values
 */
function filled(template, values) {
  return template.replace(BLANK, (_, name, one, other) => {
    const value = String(values[name]);
    return one === undefined ? value : (value === "1" ? one : other).replaceAll("#", value);
  });
}
