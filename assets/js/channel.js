// The line to the server. One request is in flight at a time, so a drag builds no backlog, and a lost
// line is mended by reloading the page, whose address and outbox together hold all of its state.

import { flush, getStateQuery } from "./address.js"
import { keep, recall } from "./keepsakes.js"

const PATIENCE_MS = 4000
const HEARTBEAT_MS = 20_000
const RETRY_MS = 1000
const MOST_CHANGES = 40

export class Channel {
  #model
  #onLost
  #outbox = recall("outbox", {})[getStateQuery()] ?? []
  #inFlight = []
  #awaitedId = 0
  #isWaiting = true
  #isLost = false
  #slow = null
  #silent = null
  #start = null
  #idleCallbacks = []
  onChange = () => {}
  /** Called after a change has been queued or answered. */
  onQueueChange = () => {}
  /** By key, functions that run in place of a change once all earlier ones are answered. Each may return changes. */
  localCommands = {}
  /** Frames before this one answer a state that the page has left. */
  firstCurrentId = 0

  /** `onNews` is given `{frame}`, `{sweep}` or `{labs}`. */
  constructor(model, bokehDocument, onNews, onLost) {
    this.#model = model
    this.#onLost = onLost
    keep("outbox", {})
    addEventListener("pagehide", () => {
      flush()
      keep("outbox", { [getStateQuery()]: [...this.#inFlight, ...this.#outbox] })
    })
    bokehDocument.on_message("explorer", (text) => {
      const news = JSON.parse(text)
      this.#heard()
      onNews(news)
      if (news.frame) this.#answered(news.frame.id)
    })
    bokehDocument.on_event("connection_lost", () => this.#lose())
    // After a sleep the socket can look open while the server has long forgotten it.
    for (const name of ["online", "visibilitychange", "pageshow"]) addEventListener(name, () => this.#ping())
    setInterval(() => this.#ping(), HEARTBEAT_MS)
  }

  /** Asks for the first frame. */
  open() {
    this.#say({ id: 0, changes: [] })
  }

  /** A change that a later one of the same key makes pointless. */
  set(key, value) {
    if (this.isLastQueued(key)) this.#outbox.pop()
    this.add(key, value)
  }

  /** A change that must not be dropped. */
  add(key, value) {
    this.onChange()
    if (this.#start !== null) this.#outbox.push(["link", this.#start])
    this.#start = null
    this.#outbox.push([key, value])
    this.#send()
    this.#notify()
  }

  requestLabLinks() {
    if (!this.#isLost) this.#say("labs")
  }

  /** Resolves once every change has been answered and drawn. */
  waitUntilIdle() {
    return new Promise((resolve) => {
      this.#idleCallbacks.push(resolve)
      this.#notify()
    })
  }

  /** The page now shows this link's state, and the server is told so along with the next change. */
  startFrom(link) {
    this.#start = link
    this.#outbox = []
    this.firstCurrentId = this.#awaitedId + 1
  }

  isUnanswered(key) {
    return this.#outbox.some(([other]) => other === key)
  }

  isInFlight(key) {
    return this.#inFlight.some(([other]) => other === key)
  }

  isLastQueued(key) {
    return this.#outbox.at(-1)?.[0] === key
  }

  #notify() {
    this.onQueueChange()
    if (!this.#isWaiting && this.#outbox.length === 0) for (const resolve of this.#idleCallbacks.splice(0)) resolve()
  }

  #answered(id) {
    if (id !== this.#awaitedId) return
    clearTimeout(this.#slow)
    this.#isWaiting = false
    this.#inFlight = []
    this.#send()
    this.#notify()
  }

  #send() {
    if (this.#isWaiting || this.#isLost) return
    const findLocalIndex = () => this.#outbox.findIndex(([key]) => key in this.localCommands)
    while (findLocalIndex() === 0) {
      const [key, value] = this.#outbox.shift()
      this.#outbox.unshift(...(this.localCommands[key](value) ?? []))
    }
    if (this.#outbox.length === 0) return
    this.#isWaiting = true
    const localIndex = findLocalIndex()
    this.#inFlight = this.#outbox.splice(0, localIndex < 0 ? MOST_CHANGES : Math.min(localIndex, MOST_CHANGES))
    this.#slow = setTimeout(() => this.#ping(), PATIENCE_MS / 4)
    this.#say({ id: ++this.#awaitedId, changes: this.#inFlight })
  }

  #ping() {
    if (document.hidden || this.#isLost || this.#silent !== null) return
    this.#silent = setTimeout(() => this.#lose(), PATIENCE_MS)
    this.#say("ping")
  }

  #say(message) {
    this.#model.send_msg(JSON.stringify(message))
  }

  #heard() {
    clearTimeout(this.#silent)
    this.#silent = null
  }

  async #lose() {
    if (this.#isLost) return
    this.#isLost = true
    this.#onLost()
    while (!(await serverIsUp())) await new Promise((resume) => setTimeout(resume, RETRY_MS))
    flush()
    location.reload()
  }
}

async function serverIsUp() {
  try {
    return (await fetch("./healthz", { signal: AbortSignal.timeout(PATIENCE_MS) })).ok
  } catch {
    return false
  }
}
