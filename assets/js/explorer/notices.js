import { element } from "../dom.js"

/** Notices about the link stay until dismissed. Others go with the next change. */
export function createNotices() {
  const root = element("div", { class: "notices", role: "alert" })

  function add({ key, text }) {
    const dismiss = element("button", { type: "button", class: "quiet", onclick: () => notice.remove() }, "Dismiss")
    const notice = element("div", { "data-key": key }, element("p", {}, text), key === "connection" ? "" : dismiss)
    root.append(notice)
  }

  return {
    root,
    add,
    draw(notices) {
      for (const old of root.querySelectorAll("[data-key]:not([data-key=link], [data-key=connection])")) old.remove()
      notices.forEach(add)
    },
  }
}
