// Follows the table, and keeps the reader's place and choices over each update.
// It uses nothing newer than Safari 12 has.
"use strict";

const INTERVAL = 500;
const PATIENCE = 5000;
const TOAST_TIME = 8000;
const byId = (id) => document.getElementById(id);
const live = byId("live");
const toast = byId("toast");
const all = (selector) => Array.from(live.querySelectorAll(selector));
const pickKey = `player in ${live.dataset.channel}`;
const title = document.title;
let tag = `"${live.dataset.tag}"`;
let player = remembered();
let centredOn;
let toastTimer;

// A browser that blocks cookies throws at the mere mention of localStorage.
function remembered(key) {
  try {
    if (key !== undefined) localStorage.setItem(pickKey, key);
    return localStorage.getItem(pickKey) || "";
  } catch (error) {
    return key || "";
  }
}

// Only when the unit has moved or its turn has come, so that a reader can look around.
function centreMap(always) {
  const token = live.querySelector(".pan .in-view") || live.querySelector(".pan .token");
  const moment = token && [fightNumber(), token.getAttribute("transform"), isYourTurn()].join();
  if (token && (always || moment !== centredOn)) {
    const pan = token.closest(".pan");
    const [box, frame] = [token, pan].map((one) => one.getBoundingClientRect());
    pan.scrollLeft += (box.left + box.right - frame.left - frame.right) / 2;
    pan.scrollTop += (box.top + box.bottom - frame.top - frame.bottom) / 2;
  }
  centredOn = moment;
}

function isYourTurn() {
  return Boolean(live.querySelector(".banner.yours"));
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
  const before = view();
  live.innerHTML = html;
  if (view() === before) {
    for (const state of states) Object.assign(byId(state.id) || {}, state);
    const mark = marks.find(({ id }) => byId(id));
    if (mark) scrollBy(0, byId(mark.id).getBoundingClientRect().top - mark.box.top);
  }
  centreMap(view() !== before);
  document.title = isYourTurn() ? `Your turn in ${title}` : title;
}

// Another fight or another player starts afresh.
function view() {
  return [fightNumber(), Boolean(byId("picker"))].join();
}

function offer(order, note, orders) {
  const button = Object.assign(document.createElement("button"), { className: "chip" });
  button.textContent = live.dataset.prefix + order;
  Object.assign(button.dataset, { note, orders: [order, ...orders.filter((one) => one !== order)].join("\n") });
  return button;
}

// Copies the first order, and offers the others.
function show(note, orders) {
  const [words, code] = byId("copied").children;
  byId("note").textContent = note;
  byId("instead").textContent = orders.length > 1 ? "Or: " : "";
  byId("instead").append(...orders.slice(1).map((order) => offer(order, note, orders)));
  byId("copied").hidden = !orders.length;
  toast.hidden = false;
  if (orders.length) {
    code.textContent = live.dataset.prefix + orders[0];
    // The newer clipboard interface is missing from a page that is served without TLS.
    getSelection().selectAllChildren(code);
    words.textContent = document.execCommand("copy") ? "Copied:" : "Type:";
  }
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), TOAST_TIME);
}

function onTap({ target }) {
  const tapped = target.closest("[data-orders]");
  if (tapped) {
    show(tapped.dataset.note, tapped.dataset.orders.split("\n").filter(Boolean));
  } else if (target.matches("[data-pick]")) {
    player = remembered(target.dataset.pick);
  } else if (target.matches(".zoom")) {
    centreMap(true);
  } else if (!target.closest("code")) {
    toast.hidden = true;
  }
}

function warn(words) {
  Object.assign(byId("trouble"), { textContent: words, hidden: !words });
}

// An unchanged board costs an empty reply. Returns false once there is nothing more to follow.
async function refresh(signal) {
  const headers = { "If-None-Match": tag };
  const address = `${location.pathname}/live?player=${encodeURIComponent(player)}`;
  const response = await fetch(address, { headers, signal, cache: "no-store" });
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
toast.addEventListener("click", onTap);
centreMap(true);
follow();
