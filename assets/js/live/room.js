// A student's line to their class. The server sends the topics that have changed, and all of them on connecting.

const SIGNED_OUT = 4401
/** The server speaks at least every ten seconds. */
const SILENCE_MS = 25_000
const RETRY_MS = [300, 1500]

const room = {}
const listeners = []
let socket = null
let heardAt = 0
let silence = null

/** `listener(room, news)` is called now, and whenever there is news. */
export function listen(listener) {
  listeners.push(listener)
  listener(room, room)
}

export function connect() {
  const page = document.getElementById("explorer") ? "explorer" : document.getElementById("poll") ? "poll" : ""
  const address = new URL(`live?page=${page}`, document.baseURI)
  address.protocol = address.protocol.replace("http", "ws")
  hangUp()
  socket = new WebSocket(address)
  socket.onmessage = ({ data }) => {
    expectMore()
    tell(JSON.parse(data))
  }
  socket.onclose = ({ code }) => {
    hangUp()
    if (code === SIGNED_OUT) tell({ lecture: null, poll: null })
    // At random, so that a hall does not come back in one instant.
    else silence = setTimeout(connect, RETRY_MS[0] + Math.random() * RETRY_MS[1])
  }
  expectMore()
}

function hangUp() {
  clearTimeout(silence)
  if (socket) socket.onmessage = socket.onclose = null
  socket?.close()
  socket = null
}

function expectMore() {
  heardAt = Date.now()
  clearTimeout(silence)
  silence = setTimeout(connect, SILENCE_MS)
}

function tell(news) {
  Object.assign(room, news)
  for (const listener of listeners) listener(room, news)
}

// After a phone has slept, its socket can look open while the server has long forgotten it.
for (const name of ["online", "visibilitychange"]) {
  addEventListener(name, () => socket && !document.hidden && Date.now() - heardAt > SILENCE_MS / 2 && connect())
}
