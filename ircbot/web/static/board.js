// Follows the table, and keeps the reader's place and choices over each update.
// It uses nothing newer than Safari 12 has.
"use strict";

const INTERVAL = 500;
const PATIENCE = 5000;
const live = document.getElementById("live");
const trouble = document.getElementById("trouble");
const copied = document.getElementById("copied");
const all = (selector) => Array.from(live.querySelectorAll(selector));
const pickKey = `unit in ${live.dataset.channel}`;
let tag = `"${live.dataset.tag}"`;
let picked = remembered();
let copiedTimer;

// A browser that blocks cookies throws at the mere mention of localStorage.
function remembered(unit) {
  try {
    if (unit !== undefined) localStorage.setItem(pickKey, unit);
    return localStorage.getItem(pickKey) || "";
  } catch (error) {
    return unit || "";
  }
}

function ownPanel() {
  const panels = all(".own");
  return panels.find((panel) => panel.dataset.unit === picked) || panels[0];
}

function showOwn() {
  const own = ownPanel();
  for (const panel of all(".own")) panel.hidden = panel !== own;
  const card = own && document.getElementById(own.dataset.card);
  if (card) card.open = true;
}

// Those that are on the screen, best first: the smallest that crosses the line being read.
function landmarks() {
  const line = innerHeight / 3;
  const distance = (box) => Math.max(0, box.top - line, line - box.bottom);
  return all("[id]")
    .filter((element) => !element.parentElement.closest("details:not([open])"))
    .map((element) => ({ id: element.id, box: element.getBoundingClientRect() }))
    .filter(({ box }) => box.height && box.bottom > 0 && box.top < innerHeight)
    .sort((a, b) => distance(a.box) - distance(b.box) || a.box.height - b.box.height);
}

function fightNumber() {
  return (live.querySelector("[data-fight]") || live).dataset.fight;
}

function update(html) {
  const marks = scrollY > 0 ? landmarks() : [];
  const states = all("details[id], input[id], .pan").map(
    ({ id, open, checked, scrollLeft, scrollTop }) => ({ id, open, checked, scrollLeft, scrollTop })
  );
  const before = fightNumber();
  live.innerHTML = html;
  showOwn();
  if (fightNumber() !== before) return;
  for (const state of states) Object.assign(document.getElementById(state.id) || {}, state);
  const mark = marks.find(({ id }) => document.getElementById(id));
  if (mark) scrollBy(0, document.getElementById(mark.id).getBoundingClientRect().top - mark.box.top);
}

function squareAt(squares, event) {
  const box = squares.getBoundingClientRect();
  const step = (offset, length, count) => Math.min(count - 1, Math.floor((offset / length) * count));
  const column = step(event.clientX - box.left, box.width, squares.dataset.columns);
  const row = step(event.clientY - box.top, box.height, squares.dataset.rows);
  return String.fromCharCode(65 + column) + (row + 1);
}

// The command and the name for whatever was tapped, if it has an order.
function orderFor(event) {
  const near = (selector) => event.target.closest(selector);
  const { attack, move } = (near(".columns") || live).dataset;
  const token = near(".field .token");
  if (near("[data-foe]")) return [attack, near("[data-foe]").dataset.foe];
  if (token && token.dataset.side === ownPanel().dataset.side) return [];
  if (token) return [attack, token.querySelector("title").textContent];
  if (near("[data-place]")) return [move, near("[data-place]").dataset.place];
  return near(".squares") ? [move, squareAt(event.target, event)] : [];
}

// The newer clipboard interface is missing from a page that is served without TLS.
function copy(order) {
  const [words, code] = copied.children;
  code.textContent = order;
  copied.hidden = false;
  getSelection().selectAllChildren(code);
  words.textContent = document.execCommand("copy") ? "Copied:" : "Type:";
  clearTimeout(copiedTimer);
  copiedTimer = setTimeout(() => (copied.hidden = true), PATIENCE);
}

function onTap(event) {
  const [command, name] = orderFor(event);
  if (command) copy(`${live.dataset.prefix}${command} ${name}`);
  if (event.target.matches("[data-pick]")) {
    picked = remembered(event.target.dataset.pick);
    showOwn();
  }
}

function warn(words) {
  trouble.textContent = words;
  trouble.hidden = !words;
}

// An unchanged board costs an empty reply. Returns false once there is nothing more to follow.
async function refresh(signal) {
  const headers = { "If-None-Match": tag };
  const response = await fetch(`${location.pathname}/live`, { headers, signal, cache: "no-store" });
  if (response.status === 404) {
    live.textContent = "";
    warn("The GM has closed this board.");
    return false;
  }
  if (response.status === 200) {
    update(await response.text());
    tag = response.headers.get("ETag");
  } else if (response.status !== 304) {
    throw new Error(response.statusText);
  }
  warn("");
  return true;
}

async function follow() {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), PATIENCE);
  try {
    if (!document.hidden && !(await refresh(request.signal))) return;
  } catch (error) {
    warn("Out of touch with the table, so this may be old. Trying again.");
  } finally {
    clearTimeout(timer);
  }
  setTimeout(follow, INTERVAL);
}

live.addEventListener("click", onTap);
showOwn();
follow();
