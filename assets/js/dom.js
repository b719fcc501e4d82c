/** An element. Children that are strings become text, never markup. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag)
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name.slice("on".length), value)
    else setAttribute(made, name, value)
  }
  made.append(...children.flat())
  return made
}

/** `true` sets an empty attribute; `false` and null remove it. */
export function setAttribute(target, name, value) {
  if (value === false || value == null) target.removeAttribute(name)
  else target.setAttribute(name, value === true ? "" : value)
}

/** Wraps a drawing function so that it does nothing when given what it drew last. */
export function whenChanged(draw) {
  let last
  return (...data) => {
    const key = JSON.stringify(data)
    if (key !== last) draw(...data)
    last = key
  }
}

/** Runs `work` `delay` ms after the browser has painted, once for all the calls made until then. */
export function afterPaint(delay, work) {
  let waiting = false
  return () => {
    if (waiting) return
    waiting = true
    requestAnimationFrame(() =>
      setTimeout(() => {
        waiting = false
        work()
      }, delay),
    )
  }
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob)
  element("a", { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}
