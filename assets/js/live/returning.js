// A student who leaves the lecture to answer a poll is taken back to it when the poll ends.

import { keep, recall } from "../keepsakes.js"
import { listen } from "./room.js"

const KEY = "was following"

export const noteFollowing = (isFollowing) => keep(KEY, isFollowing)

export function returnAfterPoll() {
  let hasSeenPoll = document.querySelector("poll-form") !== null
  listen(({ lecture, poll }) => {
    hasSeenPoll ||= Boolean(poll)
    if (lecture === null) noteFollowing(false)
    if (!hasSeenPoll || poll !== null || !lecture || !recall(KEY, false)) return
    noteFollowing(false)
    location.assign(document.baseURI)
  })
}
