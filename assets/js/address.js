// The address bar holds the page's state. The page and the shell each write their own keys.

/** Safari refuses more than 100 changes of address in 30 seconds. */
const PAUSE_MS = 320

let unwritten = {}
let pause = null

/** A null value removes its key. */
export function remember(entries) {
  Object.assign(unwritten, entries)
  if (pause === null) flush()
}

/** Without the keys whose value is null. */
export function asQuery(entries) {
  return new URLSearchParams(Object.entries(entries).filter(([, value]) => value !== null)).toString()
}

/** The address's query without the shell's keys, in a canonical order. */
export function getStateQuery() {
  const query = new URLSearchParams(location.search)
  for (const key of ["theme", "projector"]) query.delete(key)
  query.sort()
  return query.toString()
}

export function flush() {
  clearTimeout(pause)
  pause = null
  if (Object.keys(unwritten).length === 0) return
  const query = new URLSearchParams(location.search)
  for (const [key, value] of Object.entries(unwritten)) {
    query.delete(key)
    if (value !== null) query.append(key, value)
  }
  unwritten = {}
  const search = query.toString().replaceAll("%7E", "~")
  history.replaceState(null, "", location.pathname + (search && `?${search}`))
  pause = setTimeout(flush, PAUSE_MS)
}

addEventListener("beforeunload", flush)
addEventListener("blur", flush)
