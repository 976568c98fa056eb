// The three pages, of which the address names one.

import { find } from "./dom.js";

/** @typedef {"bench" | "hold" | "jobs"} Page */

/** Tells of `turn` when another page is shown. */
export const pages = new EventTarget();

/** @returns {Page} */
export function currentPage() {
  const named = location.hash.slice(1);
  return named === "hold" || named === "jobs" ? named : "bench";
}

export function showPage() {
  for (const page of ["bench", "hold", "jobs"]) {
    find("main", `${page}-page`).hidden = page !== currentPage();
    find("a", `to-${page}`).ariaCurrent = page === currentPage() ? "page" : null;
  }
  pages.dispatchEvent(new Event("turn"));
}

/** @param {Page} page */
export function goTo(page) {
  if (page === currentPage()) return;
  location.hash = page === "bench" ? "" : page;
  showPage();
  scrollTo(0, 0);
}
