// Keyboard shortcuts. An element takes one with data-key, and every page works without them.
"use strict";

const TYPING = "textarea, select, input:not([type=radio])";
let prefix = "";

function moveRow(step) {
  const rows = [...document.querySelectorAll("[data-row]")];
  const next = rows.indexOf(document.activeElement) + step;
  rows[Math.max(0, Math.min(next, rows.length - 1))]?.focus();
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    (target.form ?? document.getElementById("correct"))?.requestSubmit();
  } else if (target.matches(TYPING)) {
    if (key === "Escape") target.blur();
  } else if (event.ctrlKey || event.metaKey || event.altKey) {
    prefix = "";
  } else if (key === "j" || key === "k") {
    moveRow(key === "j" ? 1 : -1);
  } else if (!event.repeat) {
    const control = document.querySelector(`[data-key="${CSS.escape(prefix + key)}"]`);
    prefix = key === "g" ? "g" : "";
    if (!control) return;
    event.preventDefault();
    if (control.matches(TYPING)) control.focus();
    else control.click();
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.matches(".filters select")) target.form.requestSubmit();
});

// A check takes seconds, and a second press must not send a decision twice.
document.addEventListener("submit", (event) => {
  if (event.target.ariaBusy) event.preventDefault();
  event.target.ariaBusy = "true";
});
addEventListener("pageshow", () => document.querySelectorAll("form").forEach((form) => (form.ariaBusy = null)));
