// Starts the page. Each tab and dialog sets itself up when it is imported.

import "./hand.js";
import "./jobs.js";
import "./maps.js";
import "./notes.js";
import "./paint.js";

import { connection, learnLimits } from "./client.js";
import { desk } from "./desk.js";
import { attempt, causeOf, find } from "./dom.js";
import { resume } from "./editor.js";
import { learnElements } from "./elements.js";
import { openGiven, openText } from "./files.js";
import { examples } from "./gallery.js";
import { isTyping } from "./gestures.js";
import { hold } from "./hold.js";
import { offerTimes } from "./job.js";
import { currentPage, showPage } from "./pages.js";
import { stockPalette } from "./palette.js";
import { linkedText } from "./share.js";
import { currentRoom, keptRooms } from "./shelf.js";
import { history as undoing, reopenPanel } from "./stage.js";
import { loadTiles } from "./svg.js";

/** Opens the puzzle in the page's address, or the files that it asks for. */
async function followLink() {
  if (location.hash === "#given") {
    // Otherwise a reload would open them again, over later work.
    history.replaceState(null, "", location.pathname);
    return openGiven();
  }
  const text = await linkedText(location.href);
  if (text === null) return;
  await openText("The link", text);
  // Otherwise a reload would bring the link's puzzle back over later edits.
  history.replaceState(null, "", location.pathname);
}

/** Goes on with this tab's puzzle, or else the last one kept, or else an example. */
async function restoreDesk() {
  const current = currentRoom();
  const last = current ?? keptRooms()[0];
  if (!last) return desk.load((await examples())[0].puzzle ?? "");
  await resume(last, current ? (current.kept ?? "") : last.text);
  if (!desk.seen) desk.replace(desk.draft);
}

/** Until this has worked the desk is out of sight, so nothing can take the place of what was kept. */
async function start() {
  for (;;) {
    try {
      await Promise.all([loadTiles(), learnLimits(), learnElements()]);
      offerTimes();
      stockPalette();
      await restoreDesk();
      return;
    } catch (error) {
      find("p", "failed-cause").textContent =
        `The workbench could not start. ${causeOf(error)} Your work is kept.`;
      find("div", "failed").hidden = false;
      await new Promise((resolve) => {
        find("button", "start-again").onclick = resolve;
        connection.addEventListener("back", resolve, { once: true });
      });
      find("div", "failed").hidden = true;
    }
  }
}

document.onkeydown = (event) => {
  const key = event.key?.toLowerCase();
  const isUndoKey = (event.ctrlKey || event.metaKey) && (key === "z" || key === "y");
  if (!isUndoKey || isTyping(event) || currentPage() !== "bench") return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) undoing().redo();
  else undoing().undo();
};

showPage();
await start();
desk.forget();
await attempt(() => hold.restore());
reopenPanel();
window.onhashchange = () => {
  showPage();
  void attempt(followLink);
};
showPage();
await attempt(followLink);
document.body.classList.add("ready");
