// Keeps the lines that were tapped, and has the server draw what they come to.
// It uses nothing newer than Safari 12 has.
"use strict";

const PATIENCE = 30000;
const EXPIRED = "This address has run out. Get a new one with !hangar: your work is kept.";
const hangar = document.getElementById("hangar");
const news = document.getElementById("news");
const byId = (id) => document.getElementById(id);
const shown = () => hangar.querySelector("header").dataset;
const blank = () => ({ name: "", lines: [], group: "" });
let draft = Object.assign(blank(), kept());
// Taps are taken one at a time, each from the page that the last one drew.
let queue = Promise.resolve();

// The key goes by the player and the pilot, so the work outlasts the address.
// A browser that blocks cookies throws at the mere mention of localStorage.
function kept(work) {
  const key = `hangar ${shown().key}`;
  try {
    if (work) localStorage.setItem(key, JSON.stringify(work));
    return JSON.parse(localStorage.getItem(key));
  } catch (error) {
    return null;
  }
}

function tell(words) {
  news.textContent = words;
  news.hidden = !words;
}

async function ask(what) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), PATIENCE);
  const body = JSON.stringify(Object.assign({ version: shown().version, key: shown().key }, draft));
  const response = await fetch(`${location.pathname}/${what}`, { method: "POST", body, signal: request.signal })
    .catch(() => null);
  clearTimeout(timer);
  if (response && response.ok) return response.text();
  if (response && response.status === 422) throw new Error(await response.text());
  throw new Error(response && response.status === 404 ? EXPIRED : "Out of touch with the bot. Your work is kept.");
}

// What was tapped stays under the finger, however much the picture above it grows.
async function draw(tapped) {
  const html = await ask("view");
  const top = tapped && tapped.getBoundingClientRect().top;
  hangar.innerHTML = html;
  const again = tapped && byId(tapped.id);
  if (again) scrollBy(0, again.getBoundingClientRect().top - top);
}

// A step counts only once the page has shown it.
async function change(fields, tapped) {
  const before = draft;
  draft = Object.assign({}, draft, fields);
  try {
    await draw(tapped);
  } catch (error) {
    draft = before;
    throw error;
  }
  kept(draft);
}

// A list that opened behind the footer would seem not to have opened.
async function unfold(button) {
  await change({ group: button.dataset.group }, button);
  const heading = byId(button.id);
  if (draft.group && heading.getBoundingClientRect().top > innerHeight / 3) heading.scrollIntoView();
}

function step(button) {
  if (draft.lines.length >= hangar.dataset.mostSteps) throw new Error("That is many steps. Save, or start over.");
  return change({ lines: draft.lines.concat(button.dataset.line) }, button.parentElement);
}

async function save() {
  try {
    await ask("save");
  } catch (error) {
    await draw();
    throw error;
  }
  kept((draft = blank()));
  await draw();
  tell("Saved, and the table is told.");
}

async function fly() {
  tell("Flying\u2026");
  const html = await ask("flight");
  Object.assign(byId("flight"), { innerHTML: html, hidden: false }).scrollIntoView();
  tell("");
}

// The newer clipboard interface is missing from a page that is served without TLS.
function copy() {
  getSelection().selectAllChildren(byId("recipe"));
  tell(document.execCommand("copy") ? "Copied." : "Copy the lines that are selected.");
}

const ACTIONS = {
  save,
  fly,
  back: () => change(draft.lines.length ? { lines: draft.lines.slice(0, -1) } : blank()),
  discard: () => confirm("Drop all that you have not saved?") && change(blank()),
};

function act(button) {
  const { line, group, drop } = button.dataset;
  if (line) return step(button);
  if (group !== undefined) return unfold(button);
  if (drop) return change({ lines: draft.lines.filter((_, place) => place !== Number(drop)) });
  return ACTIONS[button.id]();
}

function inTurn(work) {
  queue = queue.then(() => tell("")).then(work).catch((error) => tell(error.message));
}

hangar.addEventListener("click", (event) => {
  const button = event.target.closest("button:not([type=submit])");
  if (button && button.id === "copy") copy();
  else if (button) inTurn(() => (byId(button.id) && !byId(button.id).disabled ? act(byId(button.id)) : null));
});
hangar.addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(() => change({ name: event.target.pilot.value }));
});
news.addEventListener("click", () => tell(""));
if (draft.name || draft.lines.length || draft.group) inTurn(() => draw());
