// Comforts only: every page works without this file.
"use strict";

function takeDroppedFiles(zone) {
  const input = zone.querySelector("input[type=file]");
  const checkSize = () => {
    const tooLarge = input.files[0]?.size > Number(zone.dataset.limit);
    input.setCustomValidity(tooLarge ? zone.dataset.tooLarge : "");
    if (tooLarge) input.reportValidity();
  };
  input.addEventListener("change", checkSize);
  // The whole page is the target, since a near miss would make the browser open the file.
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  document.addEventListener("dragleave", () => zone.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    if (event.dataTransfer.files.length !== 1) return;
    input.files = event.dataTransfer.files;
    checkSize();
    if (zone.dataset.atOnce !== undefined) input.form.requestSubmit();
  });
}

function searchAsYouType(list) {
  let timer;
  let latest;
  const offer = async (text) => {
    const answer = await fetch(`${list.dataset.search}&${new URLSearchParams({ q: text })}`);
    if (!answer.ok || answer.redirected) return;
    const { players } = await answer.json();
    // Browsers offer only what contains the typed text, which a near miss does not.
    const option = ({ value, about }) =>
      new Option(value.toLowerCase().includes(text.toLowerCase()) ? about : `${about} · ${text}`, value);
    if (text === latest) list.replaceChildren(...players.map(option));
  };
  document.addEventListener("input", ({ target }) => {
    if (target.list !== list) return;
    clearTimeout(timer);
    latest = target.value.trim();
    if (latest.length > 1 && !latest.endsWith(")")) timer = setTimeout(offer, 200, latest);
  });
}

function chooseWhenTyping(input) {
  input.addEventListener("input", () => {
    document.getElementById(input.dataset.chooses).checked = input.value !== "";
  });
}

function warnOfUnsavedWork(form) {
  const warn = (event) => event.preventDefault();
  form.addEventListener("input", () => window.addEventListener("beforeunload", warn));
  form.addEventListener("submit", () => window.removeEventListener("beforeunload", warn));
}

document.querySelectorAll("[data-unsaved]").forEach(warnOfUnsavedWork);
document.querySelectorAll(".drop").forEach(takeDroppedFiles);
document.querySelectorAll("datalist[data-search]").forEach(searchAsYouType);
document.querySelectorAll("[data-chooses]").forEach(chooseWhenTyping);
