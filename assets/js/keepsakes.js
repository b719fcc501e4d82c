// What should outlive a reload of this tab but has no place in a link, such as the undo history.

export function keep(key, value) {
  try {
    sessionStorage.setItem(key, JSON.stringify(value))
  } catch {
    // Storage can be switched off. The page then works on without it.
  }
}

export function recall(key, otherwise) {
  try {
    return JSON.parse(sessionStorage.getItem(key)) ?? otherwise
  } catch {
    return otherwise
  }
}

/** For the next person at this browser. */
export function forgetAll() {
  try {
    sessionStorage.clear()
  } catch {
    // Then nothing was kept.
  }
}
