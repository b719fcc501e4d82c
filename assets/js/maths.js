import { element } from "./dom.js"

export const THRESHOLD_CLASS = { p_min: "p-min", p_Z: "p-z", "p*": "p-star" }
const SYMBOL_CLASS = { ...THRESHOLD_CLASS, p_separation: "p-separation" }

/** A symbol such as p, p_min or p*, set like KaTeX's but at no cost. Its text reads as it was written. */
export function symbol(name) {
  const [, letter, mark, script] = name.match(/^(.)(_?)(.*)$/u)
  const lowered = mark ? [element("span", { class: "unseen" }, mark), element("sub", {}, script)] : script
  return element("var", { class: SYMBOL_CLASS[name] }, letter, lowered)
}

/** Plain text, with the symbols in it typeset. */
export function prose(text) {
  return text.split(/((?:\b[A-Za-z]|γ)_\w+|\bp\*|\bp\b(?!-value))/).map((part, i) => (i % 2 ? symbol(part) : part))
}

export function typeset(target, tex, options = {}) {
  katex.render(tex, target, { trust: ({ command }) => command === "\\htmlClass", strict: false, ...options })
}
