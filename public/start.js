import start from "./citecast-page.js";

start().catch((/** @type {unknown} */ error) => {
  const note = document.getElementById("starting");
  if (note) note.textContent = `citecast could not start (${error}). Reload, or try a current browser.`;
});
