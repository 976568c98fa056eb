// Starts the page. Each tab and dialog sets itself up when it is imported.

import "./paint.js";
import "./solve.js";

import { connection } from "./client.js";
import { desk } from "./desk.js";
import { attempt } from "./dom.js";
import { isTyping } from "./files.js";
import { examples } from "./gallery.js";
import { takeBack } from "./hand.js";
import { learnLimits } from "./job.js";
import { showPage } from "./jobs.js";
import { followLink } from "./share.js";
import { isOpen, openPanel } from "./stage.js";
import { loadTiles } from "./svg.js";

document.onkeydown = (event) => {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || isTyping(event) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) desk.redo();
  else if (isOpen("hand")) takeBack();
  else desk.undo();
};

window.onhashchange = () => {
  showPage();
  void attempt(followLink);
};
connection.addEventListener("back", showPage);

openPanel("paint");
showPage();
await attempt(async () => {
  await Promise.all([loadTiles(), learnLimits()]);
  if (!(await desk.restore())) await desk.load((await examples())[0].puzzle ?? "");
});
if (!desk.seen) desk.replace(desk.draft);
desk.forget();
await attempt(followLink);
document.body.classList.add("ready");
