import { keep, recall } from "../keepsakes.js"

const DEPTH = 200
const EDIT_KEYS = ["map", "size", "paint", "world", "scenario", "checkpoint", "undo", "redo", "own-map"]

/**
 * Undo and redo for the map, the person's own maps, and the text that they typed. It all outlives a reload.
 *
 * Only the server knows the map after an edit. So checkpoints, undo and redo are queued in the channel as local
 * commands, and run once every earlier edit has been answered.
 */
export class MapHistory {
  #channel
  /** Entries of `undo` and `redo` are `{map, draft}`. `draft` is typed text that differs from `map`, or null. */
  #kept = recall("map history", { undo: [], redo: [], ownMaps: [], map: null, draft: null })
  #hasFrame = false
  #ownIndex = -1
  #lastEditKey = null

  constructor(channel) {
    this.#channel = channel
    channel.localCommands = {
      checkpoint: (keepsDraft) => this.checkpoint(keepsDraft),
      undo: () => this.#restore("undo", "redo"),
      redo: () => this.#restore("redo", "undo"),
      "own-map": (index) => [["map", this.ownMaps[index]]],
    }
  }

  get ownMaps() {
    return this.#kept.ownMaps
  }

  /** The index in `ownMaps` of the map on show, or −1. */
  get ownIndex() {
    return this.#ownIndex
  }

  get draft() {
    return this.#kept.draft
  }

  /** Whether an unanswered edit will replace the map's text, so that typing into that text would revert the edit. */
  get isTextStale() {
    return this.#lastEditKey !== "map" && this.#hasPendingEdit()
  }

  saw({ rows, world }, { isOwn = true } = {}) {
    const map = rows.join("\n")
    if (this.#hasFrame && map === this.#kept.map) return
    if (!this.#hasFrame && map !== this.#kept.map && this.draft !== null) this.checkpoint()
    this.#hasFrame = true
    this.#kept.map = map
    const knownIndex = this.ownMaps.indexOf(map)
    if (!isOwn && knownIndex < 0) this.#kept.lecturers = map
    if (world !== null || knownIndex >= 0 || map === this.#kept.lecturers) this.#ownIndex = knownIndex
    else if (this.#ownIndex >= 0) this.ownMaps[this.#ownIndex] = map
    else this.#ownIndex = this.ownMaps.push(map) - 1
    this.#save()
  }

  /** Records the present map at once. Unless `keepsDraft`, the draft moves into that undo entry. */
  checkpoint(keepsDraft = false) {
    const { undo, map } = this.#kept
    const entry = keepsDraft ? { map, draft: null } : this.#createEntry()
    if (map !== null && !isSameEntry(undo.at(-1), entry)) undo.push(entry)
    undo.splice(0, undo.length - DEPTH)
    this.#kept.redo = []
    if (!keepsDraft) this.#kept.draft = null
    this.#save()
  }

  /** Sends an undoable change. It replaces an unsent change of the same `key`. */
  edit(key, value) {
    this.#lastEditKey = key
    if (!this.#channel.isLastQueued(key)) this.#channel.add("checkpoint", key === "map")
    this.#channel.set(key, value)
  }

  typeMap(text) {
    this.#kept.draft = text
    this.#save()
    this.edit("map", text)
  }

  /** After a reload, has the server check the draft again. */
  resendDraft() {
    if (this.#createEntry().draft !== null && !this.#hasPendingEdit()) this.#channel.set("map", this.draft)
  }

  /** `cell` is [tile, row, column]. A stroke is one undo step. */
  paint(cell, isFirst) {
    const startsStroke = isFirst || this.#lastEditKey !== "paint"
    this.#lastEditKey = "paint"
    if (startsStroke) this.#channel.add("checkpoint", false)
    this.#channel.add("paint", cell)
  }

  /** `direction` is "undo" or "redo". */
  can(direction) {
    const isPending = direction === "undo" ? this.#hasPendingEdit() : this.#channel.isUnanswered("undo")
    return isPending || this.#kept[direction].some((entry) => !isSameEntry(entry, this.#createEntry()))
  }

  step(direction) {
    this.#lastEditKey = direction
    this.#channel.add(direction, null)
  }

  /** Returns the changes that restore the latest entry of the `source` stack that differs from the present one. */
  #restore(source, target) {
    const current = this.#createEntry()
    const index = this.#kept[source].findLastIndex((entry) => !isSameEntry(entry, current))
    if (index < 0) return []
    const [{ map, draft }] = this.#kept[source].splice(index)
    this.#kept[target].push(current)
    this.#kept.draft = draft
    this.#save()
    return [map, draft].filter((text) => text !== null).map((text) => ["map", text])
  }

  #createEntry() {
    const { map, draft } = this.#kept
    return { map, draft: draft === map ? null : draft }
  }

  #hasPendingEdit() {
    return EDIT_KEYS.some((key) => this.#channel.isUnanswered(key) || this.#channel.isInFlight(key))
  }

  #save() {
    keep("map history", this.#kept)
  }
}

function isSameEntry(first, second) {
  return first?.map === second.map && first.draft === second.draft
}
