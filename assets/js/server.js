// Talking to the server.

const PATIENCE_MS = 30_000
const UNREACHED =
  "Not saved, as far as this page can tell: the server cannot be reached. Your work is still here, " +
  "and sending the same again never counts twice."

/** So that nothing typed here is saved to whoever has signed in since. */
export const ACCOUNT = document.documentElement.dataset.account

export class Refusal extends Error {
  /** Without a status, the server was not reached. */
  constructor({ error, parts = {}, html }, status) {
    super(error)
    this.html = html
    this.status = status
    this.isPassing = !status || status === 429 || status >= 500
    this.parts = parts
  }
}

/** Returns the reply's text. Sending the same thing twice is always safe. */
export async function post(address, data) {
  const isFile = data instanceof Blob
  let response, text
  try {
    response = await fetch(address, {
      method: "POST",
      headers: { "Content-Type": "application/json", ...(ACCOUNT && { "X-Account": ACCOUNT }) },
      body: isFile ? data : JSON.stringify(data),
      signal: isFile ? null : AbortSignal.timeout(PATIENCE_MS),
    })
    text = await response.text()
  } catch {
    throw new Refusal({ error: UNREACHED })
  }
  if (response.ok) return text
  const isExplained = response.headers.get("Content-Type") === "application/json"
  const error = [502, 503, 504].includes(response.status)
    ? UNREACHED
    : `Not saved: the server failed (${response.status}).`
  throw new Refusal(isExplained ? JSON.parse(text) : { error }, response.status)
}

/** Wraps an async function so that one call runs at a time, and calls made meanwhile become one more. */
export function oneAtATime(work) {
  let isRunning = false
  let isWanted = false
  return async () => {
    isWanted = true
    if (isRunning) return
    isRunning = true
    try {
      while (isWanted) {
        isWanted = false
        await work()
      }
    } finally {
      isRunning = false
    }
  }
}
