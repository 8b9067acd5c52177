// @ts-check
"use strict";

const form = /** @type {HTMLFormElement} */ (document.getElementById("filters"));
const nothing = /** @type {HTMLElement} */ (document.getElementById("nothing"));
const items = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-status]")]);

/** Shows only what matches every filter. Scenarios have no level, so that filter leaves them alone. */
function filter() {
  const chosen = new FormData(form);
  const [text, status, level] = ["text", "status", "level"].map((name) => String(chosen.get(name)).trim().toLowerCase());
  for (const item of items) {
    item.hidden = !(
      (!status || status.split(" ").includes(item.dataset.status ?? "")) &&
      (!level || (item.dataset.level ?? level) === level) &&
      (item.textContent ?? "").toLowerCase().includes(text)
    );
  }
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("section, tbody"))) {
    part.hidden = !part.querySelector("[data-status]:not([hidden])");
  }
  nothing.hidden = items.some((item) => !item.hidden);
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());

// A link must not lead to something that the filters hide.
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (link && document.getElementById(decodeURIComponent(link.hash.slice(1)))?.hidden) {
    form.reset();
    filter();
  }
});
